import { expect, test } from 'vitest';
import { readOnly, toolsIn } from '../chat/world';
import { startOAuthServer } from '../support/oauth-server';
import { restClient } from '../support/rest-client';
import { closedAfterTest } from '../support/suite';
import { createWidgetWorld } from './world';

const world = createWidgetWorld();
const CARD = { name: 'get_card', ...readOnly, _meta: { ui: { resourceUri: 'ui://card' } } };
const resources = { 'ui://card': { text: '<p>Card</p>' } };

test('a server is told the inbox and the contact, and of a visitor only the inbox', async () => {
  const rawMcpHeader = { 'X-Inbox': '{{inbox_id}}', 'X-User': '{{source_id}}' };
  const inbox = await world.addInbox([CARD], { resources, tool: { rawMcpHeader } });
  for (const guest of [await inbox.contact('customer-7'), await inbox.visitor()]) {
    world.model.script({ calls: [{ name: 'get_card' }] }, { text: 'Done.' });
    await guest.ask();
  }
  expect(
    inbox.server.received('tools/call').map(({ headers }) => [headers['x-inbox'], headers['x-user']]),
  ).toEqual([
    [inbox.id, 'customer-7'],
    [inbox.id, undefined],
  ]);
});

test("a visitor is offered no contact's tool, and nobody in the widget a member's", async () => {
  const rawMcpHeader = { 'X-User': '{{source_id}}' };
  const offered = [];
  for (const authSubject of ['contact', 'member']) {
    const inbox = await world.addInbox([CARD], { tool: { authSubject, rawMcpHeader } });
    for (const guest of [await inbox.contact(), await inbox.visitor()]) {
      await guest.ask();
      offered.push(toolsIn(world.model.requests.at(-1)!));
    }
  }
  expect(offered).toEqual([['get_card'], [], [], []]);
});

test('a guest sees no header, wire message, instruction, or error of a server or the model', async () => {
  const inbox = await world.addInbox([CARD, { name: 'get_outage', ...readOnly }], {
    resources,
    tool: { rawMcpHeader: { 'X-Internal-Name': 'value' } },
    agent: { instructions: 'Internal instructions' },
  });
  inbox.server.intercept(
    ({ message }, response) =>
      message?.params?.name === 'get_outage' && response.writeHead(500).end('Internal stack trace'),
  );
  world.model.script(
    { calls: [{ name: 'get_card' }, { name: 'get_outage' }] },
    { failure: { status: 400, message: 'Internal quota' } },
  );
  const { api, ask } = await inbox.visitor();
  const { path, text, reply } = await ask();
  const { parts } = await reply();
  const fromCard = await api.post(`${path}/cards/${parts[0].id}/call`, { name: 'get_outage' });

  expect(parts.map((part: any) => part.state ?? part.kind)).toEqual(['answered', 'failed', 'model_failed']);
  expect(fromCard.body).toEqual({ code: 'UPSTREAM_FAILED', message: expect.any(String) });
  const seen = [
    text,
    fromCard.text,
    (await api.get(path)).text,
    (await api.get(`${path}/events`)).text,
  ].join();
  expect(seen).not.toMatch(/internal|127\.0\.0\.1|jsonrpc|admin/i);
  expect((await world.api.get(path)).text).toMatch(/Internal quota/);
});

test('a guest is not shown the text of a result with isError, which the model still gets', async () => {
  // This is what the official SDKs make of an exception.
  const run = () => ({ isError: true, content: [{ type: 'text', text: 'Internal database is down' }] });
  const inbox = await world.addInbox([{ name: 'get_order', ...readOnly, run }]);
  world.model.script({ calls: [{ name: 'get_order' }] }, { text: 'Sorry.' });
  const { path, text, reply } = await (await inbox.visitor()).ask();
  expect(text).not.toContain('Internal');
  expect((await reply()).parts[0].result).toEqual({ isError: true, content: [] });
  expect(JSON.stringify(world.model.requests)).toContain('Internal database');
  expect((await world.api.get(path)).text).toContain('Internal database');
});

test('a guest is not told that the agent has no model', async () => {
  const inbox = await world.addInbox([], { model: null });
  expect((await (await inbox.contact()).ask()).body.message).toBe('This did not work. Try again later.');
});

test('with cards switched off a guest gets none, not even an earlier one', async () => {
  const inbox = await world.addInbox([CARD], { resources });
  const { api, ask } = await inbox.contact();
  world.model.script({ calls: [{ name: 'get_card' }] }, { text: 'Done.' });
  const { path, reply } = await ask();
  const [call] = (await reply()).parts;
  expect((await api.get(`${path}/cards/${call.id}`)).body.html).toBe('<p>Card</p>');

  await world.api.patch(inbox.path, { showsCards: false });
  expect((await reply()).parts[0]).not.toHaveProperty('card');
  expect((await api.get(`${path}/cards/${call.id}`)).status).toBeGreaterThanOrEqual(400);
  expect(
    (await api.post(`${path}/cards/${call.id}/call`, { name: 'get_card' })).status,
  ).toBeGreaterThanOrEqual(400);
});

test("after a change of agent, the former one's conversations can only be read", async () => {
  const [inbox, other] = [await world.addInbox([CARD], { resources }), await world.addInbox()];
  const { api, ask } = await inbox.contact();
  world.model.script({ calls: [{ name: 'get_card' }] }, { text: 'Done.' });
  const { path, reply } = await ask();
  await world.api.patch(inbox.path, { agentId: other.agentId });

  expect((await api.get(path)).body.isReadOnly).toBe(true);
  expect((await api.post(`${path}/messages`, { content: 'Again' })).status).toBe(403);
  expect(
    (await api.post(`${path}/cards/${(await reply()).parts[0].id}/call`, { name: 'get_card' })).status,
  ).toBe(403);
  expect((await api.post('/conversations', { agentId: inbox.agentId })).status).toBe(404);
  expect((await api.post('/conversations', { agentId: other.agentId })).status).toBe(201);
});

test("an admin reads an inbox's conversations and cannot write to them, and a guest never sees the admin's", async () => {
  const inbox = await world.addInbox();
  const [contact, visitor] = [await inbox.contact(), await inbox.visitor()];
  const asked = [await contact.ask('From a contact'), await visitor.ask('From a visitor')];
  await world.api.create('/conversations', { agentId: inbox.agentId, contactId: contact.id });

  const { results } = (await world.api.get(`${inbox.path}/conversations`)).body;
  expect(results).toMatchObject([
    { title: 'From a visitor', isAnonymous: true, isReadOnly: true },
    { title: 'From a contact', contactId: contact.id, isReadOnly: true },
  ]);
  for (const { path } of asked)
    expect((await world.api.post(`${path}/messages`, { content: 'Hi' })).status).toBe(403);
  expect((await world.api.get(`/conversations?agentId=${inbox.agentId}`)).body.count).toBe(1);
  expect((await contact.api.get('/conversations')).body.count).toBe(1);

  await world.api.delete(inbox.path);
  expect(await Promise.all(asked.map(async ({ path }) => (await world.api.get(path)).status))).toEqual([
    200, 404,
  ]);
});

test('a code from the popup connects only the contact who started', async () => {
  const server = closedAfterTest(await startOAuthServer());
  const inbox = await world.addInbox();
  const tool = await world.api.create('/tools', {
    displayName: 'CRM',
    name: 'crm',
    mcpUrl: server.url,
    authSubject: 'contact',
  });
  const [starter, other] = [await inbox.contact(), await inbox.contact()];
  const authorize = (toolId: string) => starter.api.post(`/tools/${toolId}/authorize`, { handOver: 'popup' });
  // Not yet the agent's, and not a contact's.
  expect([(await authorize(tool.id)).status, (await authorize(inbox.toolId)).status]).toEqual([404, 404]);
  await world.api.patch(`/agents/${inbox.agentId}`, { tools: [{ toolId: tool.id }] });

  const code = await server.codeFor((await authorize(tool.id)).body.url, 'alice');
  const grants = async () =>
    (await world.api.get(`/tools/${tool.id}/grants`)).body.results.map(({ holder }: any) => holder.id);
  expect(await grants()).toEqual([]);
  const statuses = [];
  for (const { api, ask } of [other, starter]) {
    world.model.script({ calls: [{ name: 'crm__connect' }] });
    const { path, reply } = await ask();
    statuses.push(
      (await api.post(`${path}/decisions/${(await reply()).parts[0].id}`, { accept: true, code })).status,
    );
  }
  expect(statuses).toEqual([400, 200]);
  expect(await grants()).toEqual([starter.id]);
});

test("a tester's key cannot make a call in a visitor's conversation, and so in their MCP session", async () => {
  const inbox = await world.addInbox([{ name: 'get_cart' }]);
  const conversationId = (await (await inbox.visitor()).ask()).path.split('/').at(-1);
  const { key } = await world.api.create('/api-keys', { name: 'Tests', role: 'tester' });
  const call = { name: 'get_cart', conversationId };
  const { status } = await restClient(world.instance.url, key).post(`/tools/${inbox.toolId}/call`, call);
  expect([status, inbox.server.received('tools/call')]).toEqual([404, []]);
});
