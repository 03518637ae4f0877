// Requests that meet. On PostgreSQL every other one goes to a second replica; SQLite has only one process.
import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { issueToken } from '@/lib/features/widget/tokens';
import { newId } from '@/lib/platform/ids';
import { createWorld } from './chat/world';
import { accept, addTeam, memberIdOf, newEmail, tokenOf } from './members/people';
import { databaseFor, IS_POSTGRES } from './support/database';
import { startInstance, type Instance } from './support/instance';
import { restClient, type Answer, type RestClient } from './support/rest-client';
import { widgetClient } from './support/widget';

const world = createWorld();
let other: Instance;
beforeAll(async () => {
  other = IS_POSTGRES ? await startInstance(await databaseFor(world.instance.dataDirectory)) : world.instance;
});
afterAll(() => (IS_POSTGRES ? other.close() : undefined));

function together<Result>(length: number, ask: (replica: Instance, index: number) => Promise<Result>) {
  return Promise.all(Array.from({ length }, (_, index) => ask(index % 2 ? other : world.instance, index)));
}
const statusesOf = (answers: Answer[]) => answers.map(({ status }) => status).toSorted((a, b) => a - b);
const outcomeOf = (work: Promise<unknown>) =>
  work.then(
    () => 'done',
    (error) => error.code as string,
  );

/** Two calls may miss each other by chance, but not every time. */
async function repeatedly(round: () => Promise<void>) {
  for (let count = 0; count < 5; count++) await round();
}

test('of two owners who are demoted at once, one stays', async () => {
  const { api, owner } = await addTeam(world.instance);
  const { key } = await api.create('/api-keys', { name: 'Both', role: 'owner' });
  const second = await accept(world.instance, await api.create('/members', { email: newEmail() }));
  const paths = [owner.id, await memberIdOf(api, second.email)].map((id) => `/members/${id}`);
  await repeatedly(async () => {
    for (const path of paths) await api.patch(path, { role: 'owner' });
    const answers = await together(2, ({ url }, index) =>
      restClient(url, key).patch(paths[index]!, { role: 'admin', keepApiKeys: true }),
    );
    expect(statusesOf(answers)).toEqual([200, 409]);
  });
});

test('an account that is removed from both of its organizations at once is gone', async () => {
  const team = await addTeam(world.instance);
  const { key } = await team.api.create('/api-keys', { name: 'Other', role: 'owner' });
  await repeatedly(async () => {
    const email = newEmail();
    const { sessionId } = await accept(world.instance, await world.api.create('/members', { email }));
    await other.host.joinSignedIn(tokenOf(await team.api.create('/members', { email })), sessionId);
    const apis: RestClient[] = [world.api, restClient(other.url, key)];
    const ids = await Promise.all(apis.map((api) => memberIdOf(api, email)));
    const answers = await Promise.all(apis.map((api, index) => api.delete(`/members/${ids[index]}`)));
    expect(statusesOf(answers)).toEqual([204, 204]);
    expect(await other.runtime.db.user.count({ where: { email } })).toBe(0);
  });
});

test('an address that is invited many times at once has one link, which admits once', async () => {
  const email = newEmail();
  const links = await together(6, ({ api }) => api.create('/members', { email }));
  const outcomes = await together(12, (replica, index) =>
    outcomeOf(accept(replica, links[Math.floor(index / 2)])),
  );
  expect(outcomes.toSorted()).toEqual([...Array(11).fill('NOT_FOUND'), 'done']);
});

test('a slug, a sourceId and a registry URL each go to one of those who ask at once', async () => {
  await repeatedly(async () => {
    const name = randomUUID();
    for (const [path, body] of Object.entries({
      '/agents': { name, slug: name },
      '/contacts': { name, sourceId: name },
      '/mcp/private-registry': { name, remoteMcpUrl: `https://example.com/${name}`, authType: 'none' },
    }))
      expect(statusesOf(await together(4, ({ api }) => api.post(path, body)))).toEqual([201, 400, 400, 400]);
  });
});

test("edits of an agent's tools all count, and never mix", async () => {
  const tools = await together(4, () => world.addTool([{ name: 'get_one' }]));
  const path = `/agents/${await world.addAgent(tools[0]!.toolId)}`;
  const before = (await world.api.get(path)).body.version;
  await together(12, ({ api }, index) => api.patch(path, { tools: [{ toolId: tools[index % 4]!.toolId }] }));
  const { body } = await world.api.get(path);
  expect([body.version - before, body.tools.length]).toEqual([12, 1]);
});

test('origins that are allowed for a card at once are all kept', async () => {
  const { toolId } = await world.addTool([{ name: 'get_one' }]);
  const allow = ({ api }: Instance, index: number) =>
    api.create(`/tools/${toolId}/card-origins`, { origin: `https://cdn${index}.example.com` });
  await allow(world.instance, 6);
  const [{ id }] = await together(6, allow);
  expect((await world.api.get(`/mcp/private-registry/${id}`)).body.cspAllowedOrigins).toHaveLength(7);
});

test('a contact that is set up many times at once is made once', async () => {
  const { toolId } = await world.addTool([{ name: 'get_one' }], { tool: { authSubject: 'contact' } });
  await repeatedly(async () => {
    const body = { sourceId: randomUUID(), mcpCredentials: [{ toolId, headers: { 'X-Key': 'own' } }] };
    const sessions = await together(8, ({ api }) => api.create('/setup-contact-credentials', body));
    expect(new Set(sessions.map(({ contactId }) => contactId)).size).toBe(1);
  });
});

test('deletions that meet each other and new rows all end with an answer', async () => {
  await repeatedly(async () => {
    const { toolId } = await world.addTool([{ name: 'get_one' }], { tool: { authSubject: 'contact' } });
    const agentId = await world.addAgent(toolId);
    const contactId = await world.addContact();
    const requests: [string, string, object?][] = [
      ['POST', '/conversations', { agentId, contactId }],
      ['POST', `/contacts/${contactId}/mcp-credentials`, { toolId, headers: { 'X-Key': 'own' } }],
      ['PATCH', `/agents/${agentId}`, { tools: [{ toolId }] }],
      ...[`/tools/${toolId}`, `/agents/${agentId}`, `/contacts/${contactId}`].map(
        (path): [string, string] => ['DELETE', path],
      ),
    ];
    const answers = await together(requests.length, ({ api }, index) => api.request(...requests[index]!));
    expect(statusesOf(answers.slice(3))).toEqual([204, 204, 204]);
    for (const { status } of answers.slice(0, 3)) expect([200, 201, 404]).toContain(status);
  });
});

test("uploads that begin at once share a visitor's quota", async () => {
  const { agentId } = await world.chatWith([{ name: 'get_one' }]);
  const { id: inbox } = await world.api.create('/inboxes', { name: 'Shop', agentId, allowsAnonymous: true });
  const org = (await world.api.get('/organization')).body.id;
  const claims = { kind: 'visitor', sub: newId('visitor'), org, inbox } as const;
  const { widgetToken } = await issueToken(other.runtime.keyring, claims);
  const file = { filename: 'a.png', sizeBytes: 20 * 1024 * 1024 };
  const answers = await together(6, ({ url }) =>
    widgetClient(url, widgetToken).post('/attachments/uploads', file),
  );
  expect(statusesOf(answers)).toEqual([201, 201, 429, 429, 429, 429]);
});

test('a file that is sent to two conversations at once goes to one', async () => {
  await repeatedly(async () => {
    const chats = await together(2, () => world.chatWith([{ name: 'get_one' }]));
    const { id, uploadUrl } = await world.api.create('/attachments/uploads', {
      filename: 'a.txt',
      sizeBytes: 5,
    });
    await fetch(uploadUrl, { method: 'PUT', body: 'hello' });
    const answers = await together(2, ({ api }, index) =>
      api.post(`${chats[index]!.path}/messages`, { content: 'Read it', attachments: [id] }),
    );
    expect(statusesOf(answers)).toEqual([200, 404]);
  });
});
