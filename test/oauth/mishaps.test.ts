import { expect, test } from 'vitest';
import { deleteExpiredFlows } from '@/lib/features/grants/upkeep';
import { startModelStandIn } from '../support/model-stand-in';
import { reply } from '../support/oauth-authority';
import { closedAfterTest, sharedInstance } from '../support/suite';
import { addProtected, paramsOf } from './world';

const instance = sharedInstance();

/** An agent with this tool whose model first asks to connect, and the reply that waits for that. */
async function askToConnect({ tool, contactId }: Awaited<ReturnType<typeof addProtected>>) {
  const { api } = instance;
  const standIn = closedAfterTest(await startModelStandIn());
  const model = await api.create('/models', {
    name: 'Model',
    provider: 'openai_compatible',
    model: 'm',
    contextWindow: 32_000,
    baseUrl: standIn.url,
  });
  const agent = await api.create('/agents', {
    name: 'Agent',
    slug: tool.id,
    modelId: model.id,
    tools: [{ toolId: tool.id }],
  });
  const say = (content: string, conversation?: string) =>
    api.create(`/agents/${agent.id}/completions`, { message: { content }, contactId, conversation });
  standIn.script({ calls: [{ name: 'connect' }] });
  const { conversationId, pending } = await say('Who am I?');
  return { standIn, conversationId, url: pending[0].url as string, say };
}

test.each([
  [404, { error: 'Not Found' }],
  [403, { error: 'Forbidden' }],
  [200, { ok: false, error: 'internal_error' }],
])('a refresh that gets %i %j keeps the grant', async (status, body) => {
  const world = await addProtected(instance);
  await world.connectAs();
  world.expireTokens();
  world.authority.settings.intercept = ({ path }, response) =>
    path === '/token' && reply(response, status, body);
  expect(await world.whoami()).toBe('UPSTREAM_FAILED');
  world.authority.settings.intercept = () => false;
  expect(await world.whoami()).toBe('ada');
});

test('a grant outlasts the time between rotating a secret and entering it', async () => {
  const world = await addProtected(instance, {
    arrange: ({ authority }) => authority.clients.set('desk', 'first'),
    registry: () => ({ oauthClientId: 'desk', oauthClientSecret: 'first' }),
  });
  await world.connectAs();
  world.authority.clients.set('desk', 'second');
  world.expireTokens();
  expect((await world.call()).body.message).toMatch(/grant is kept.*invalid_client/);
  await world.changeEntry({ oauthClientSecret: 'second' });
  expect(await world.whoami()).toBe('ada');
});

test.each(['resource', 'provider'])(
  'a %s that is down for a moment is said to be so, and widens no scope',
  async (down) => {
    const world = await addProtected(instance);
    world.resource.challenge.scope = 'notes.read';
    world.authority.settings.metadata.scopes_supported = ['notes.read', 'org.admin'];
    const failing = down === 'resource' ? world.resource : world.authority.settings;
    failing.intercept = ({ path }: { path: string }, response: any) =>
      !path.includes('protected-resource') && reply(response, 503, {});
    expect(await world.start()).toMatchObject({ status: 502, text: expect.stringContaining('HTTP 503') });
    failing.intercept = () => false;
    expect(paramsOf(await world.link()).scope).toBe('notes.read');
  },
);

test("a chat never asks for the provider's whole list, which no admin has seen", async () => {
  const world = await addProtected(instance);
  world.authority.settings.metadata.scopes_supported = ['offline_access', 'org.admin'];
  expect(paramsOf((await askToConnect(world)).url).scope).toBe('offline_access');
});

test.each([
  ['without its dash', (code: string) => `my code is ${code.replace('-', '')}`],
  ['with a space', (code: string) => `code ${code.replace('-', ' ')}, and show my invoices instead`],
  ['in a long message', (code: string) => `${'> quoted text\n'.repeat(100)}${code.toLowerCase()}`],
])('a code typed %s connects, and is kept from the model and the history', async (_how, write) => {
  const world = await addProtected(instance);
  const { standIn, conversationId, url, say } = await askToConnect(world);
  const code = await world.codeFor(url, 'ada');
  await say(write(code), conversationId);
  expect(await world.whoami()).toBe('ada');
  const seen =
    standIn.requests.at(-1)!.raw + (await instance.api.get(`/conversations/${conversationId}`)).text;
  expect(seen).toContain('[I have connected Desk.]');
  expect(seen).not.toMatch(new RegExp(code.replace('-', '.?'), 'i'));
});

test('a token does not follow its tool to another resource on the same host', async () => {
  const world = await addProtected(instance);
  await world.connectAs();
  const whoAt = async (path: string) => (
    await instance.api.patch(world.path, { mcpUrl: world.mcp.origin + path }),
    world.whoami()
  );
  expect([await whoAt('/other/mcp'), await whoAt('/mcp/v2')]).toEqual(['AUTHORIZATION_REQUIRED', 'ada']);
  expect(
    world.mcp.requests.filter(({ path, headers }) => path.startsWith('/other') && headers.authorization),
  ).toEqual([]);
});

test("a person's token is taken before a bot's", async () => {
  const world = await addProtected(instance);
  world.authority.settings.tokenReply = (authed_user) => ({
    ok: true,
    access_token: 'bot',
    token_type: 'bot',
    authed_user,
  });
  await world.connectAs();
  expect(await world.whoami()).toBe('ada');
});

test("an abandoned sign-in is not revoked while the organization's grant might end with it", async () => {
  const other = await instance.addOrganization();
  const world = await addProtected({ ...instance, ...other });
  const shared = await other.api.create('/tools', { displayName: 'Shared', mcpUrl: world.url });
  await world.connect(other.api, shared.id, 'ada');
  await world.signIn({ login: 'ada' });
  await world.expireFlows();
  await deleteExpiredFlows(instance.runtime);
  expect(world.counts.revocations).toBe(0);
});
