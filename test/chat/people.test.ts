import { describe, expect, it } from 'vitest';
import { addMember, trailOf } from '../members/people';
import { restClient } from '../support/rest-client';
import { collect, createWorld, readOnly, toolsIn } from './world';

const world = createWorld();
const CARD = 'ui://shop/card';
const withCard = { name: 'get_order', ...readOnly, _meta: { ui: { resourceUri: CARD } } };
const resources = {
  [CARD]: { text: '<p>Order</p>', _meta: { ui: { csp: { connectDomains: ['https://asked.example'] } } } },
};
const callOrder = { calls: [{ name: 'get_order' }] };

describe('who a conversation is', () => {
  it('reaches the server with every listing, call, card call and resource read', async () => {
    const contactId = await world.addContact('Before');
    const rawMcpHeader = { 'X-Who': '{{contact_id}} {{contact_name}} v{{agent_version}}' };
    const chat = await world.chatWith([withCard], {
      resources,
      tool: { authSubject: 'contact', rawMcpHeader },
      as: { contactId },
    });
    chat.server.requests.length = 0;
    world.model.script(callOrder, async () => {
      await world.api.patch(`/contacts/${contactId}`, { name: 'After' });
      return callOrder;
    });
    await chat.send();
    const card = `${chat.path}/cards/${(await chat.reply()).parts[0].id}`;
    await world.api.create(`${card}/call`, { name: 'get_order' });
    await world.api.create(`${card}/resource`, { uri: CARD });

    const who = (method: string) => chat.server.received(method).map(({ headers }) => headers['x-who']);
    const [before, after] = ['Before', 'After'].map((name) => `${contactId} ${name} v1`);
    expect(who('tools/call')).toEqual([before, after, after]);
    expect(who('tools/list')).toEqual([before, after]);
    expect(who('resources/read').at(-1)).toBe(after);
    expect(chat.server.received('tools/call').map(({ headers }) => headers['x-conversation-id'])).toEqual(
      Array(3).fill(chat.id),
    );
    expect((await chat.executions()).map((row) => row.contactId)).toEqual(Array(3).fill(contactId));
  });

  it("never lets one contact's catalog into another's model request", async () => {
    const [manager, clerk] = [await world.addContact('Manager'), await world.addContact('Clerk')];
    const tool = {
      authSubject: 'contact',
      mcpAllowedTools: null,
      rawMcpHeader: { 'X-Who': '{{contact_id}}' },
    };
    const { server, toolId } = await world.addTool([{ name: 'get_order' }], { tool });
    server.intercept(({ message, headers }, response) => {
      if (message?.method !== 'tools/list' || headers['x-who'] !== manager) return false;
      const result = { tools: [{ name: 'approve_refund', inputSchema: { type: 'object' } }] };
      return response
        .setHeader('content-type', 'application/json')
        .end(JSON.stringify({ jsonrpc: '2.0', id: message.id, result }));
    });
    const agentId = await world.addAgent(toolId);
    const ask = (contactId: string) =>
      world.api.create(`/agents/${agentId}/completions`, { contactId, message: { content: contactId } });
    await ask(manager);
    await Promise.all([clerk, manager, clerk, manager].map(ask));

    const offered = (contactId: string) =>
      world.model.requests.filter(({ turns }) => turns.at(-1)!.text === contactId).map(toolsIn);
    expect(offered(manager)).toEqual(Array(3).fill(['approve_refund']));
    expect(offered(clerk)).toEqual(Array(2).fill(['get_order']));
    world.model.script({ calls: [{ name: 'approve_refund' }] });
    await ask(clerk);
    expect(server.received('tools/call')).toEqual([]);
  });

  it.each([
    ['contact', 'anonymous', async () => ({ isAnonymous: true })],
    [
      'contact',
      'a contact without a sourceId',
      async () => ({ contactId: await world.addContact('Guest', { sourceId: null }) }),
    ],
    ['contact', 'a key', async () => ({})],
    ['member', 'a contact', async () => ({ contactId: await world.addContact() })],
  ])('does not offer a %s tool to %s', async (authSubject, _who, as) => {
    const chat = await world.chatWith([withCard], { tool: { authSubject }, as: await as() });
    chat.server.requests.length = 0;
    expect((await chat.ask()).body).toMatchObject({ status: 'done', notices: [] });
    expect(toolsIn(world.model.requests[0]!)).toEqual([]);
    expect(await chat.catalog()).toEqual({
      results: [],
      missing: [],
      notOffered: [
        {
          toolId: chat.toolId,
          toolName: 'Shop',
          authSubject,
          reason: expect.stringContaining(`${authSubject}'s own access`),
        },
      ],
    });
    await chat.command('get_order');
    expect((await chat.reply()).parts).toMatchObject([{ state: 'failed' }]);
    expect(chat.server.received('tools/list')).toEqual([]);
    expect(chat.calls()).toEqual([]);
  });

  it('is audited for a contact, and never changes', async () => {
    const [contactId, otherId] = [await world.addContact(), await world.addContact()];
    const chat = await world.chatWith([withCard], { as: { contactId } });
    expect(await trailOf(world.api, `targetId=${contactId}&action=contact.chatted_as`)).toMatchObject([
      { details: { conversationId: chat.id } },
    ]);
    expect((await chat.ask('Hello', { contactId })).status).toBe(200);
    expect((await chat.ask('Hello', { contactId: otherId })).body.data.fields).toHaveProperty('contactId');

    const stranger = await (
      await world.instance.addOrganization()
    ).api.create('/contacts', { name: 'Stranger' });
    expect((await chat.ask('Hello', { contactId: stranger.id, conversation: null })).status).toBe(404);
    expect(
      (await world.api.post('/conversations', { agentId: chat.agentId, contactId, isAnonymous: true }))
        .status,
    ).toBe(400);
    expect((await world.api.get(`/conversations?agentId=${chat.agentId}`)).body.results).toMatchObject([
      { id: chat.id, contactId, contactName: 'Customer', isAnonymous: false },
    ]);
  });

  it('is closed to an admin who has been demoted', async () => {
    const { agentId } = await world.chatWith([withCard], { resources });
    const contactId = await world.addContact();
    const admin = await addMember(world.instance, world.api, 'admin');
    const { id } = await admin.console().conversations.create({ agentId, contactId });
    world.model.script(callOrder);
    await collect(admin.console().conversations.send({ id, content: 'Hello' }));
    const [{ id: callId }] = (await admin.console().conversations.get({ id })).messages[1]!.parts as any;
    await world.api.patch(`/members/${admin.id}`, { role: 'tester' });

    const { conversations, cards, agents } = admin.console();
    for (const attempt of [
      () => conversations.send({ id, content: 'Again' }),
      () => conversations.get({ id }),
      () => conversations.create({ agentId, contactId }),
      () => conversations.list({ contactId }),
      () => cards.call({ id, callId, name: 'get_order' }),
      () => agents.catalog({ id: agentId, contactId }),
      () => agents.complete({ id: agentId, conversation: id, message: { content: 'Again' } }),
    ])
      await expect(attempt()).rejects.toMatchObject({ code: 'FORBIDDEN' });
    expect((await conversations.list({})).count).toBe(0);
  });

  it("lets another admin read a contact's conversation, and nothing more", async () => {
    const contactId = await world.addContact();
    const chat = await world.chatWith([withCard], { resources, as: { contactId } });
    await chat.command('get_order');
    const { id, agentId } = chat;
    const address = { id, callId: (await chat.reply()).parts[0].id };
    const { conversations, cards } = (await addMember(world.instance, world.api, 'admin')).console();

    expect((await conversations.list({ contactId })).results).toMatchObject([{ id, isReadOnly: true }]);
    expect((await conversations.get({ id })).messages).toHaveLength(2);
    expect(await cards.html(address)).toEqual({ html: '<p>Order</p>' });
    for (const attempt of [
      () => conversations.send({ id, content: 'Hello' }),
      () => conversations.decide({ id, pendingId: address.callId, accept: true }),
      () => conversations.stop({ id }),
      () => conversations.delete({ id }),
      () => cards.call({ ...address, name: 'get_order' }),
      () => cards.readResource({ ...address, uri: CARD }),
      () => cards.setContext(address),
    ])
      await expect(attempt()).rejects.toMatchObject({ code: 'FORBIDDEN' });

    const personal = await world.api.create('/conversations', { agentId });
    await expect(conversations.get({ id: personal.id })).rejects.toMatchObject({ code: 'NOT_FOUND' });
    const tester = (await addMember(world.instance, world.api, 'tester')).console();
    await expect(tester.conversations.get({ id })).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });
});

describe('the role member', () => {
  it('chats, and sees no headers, wire messages, instructions or server errors', async () => {
    const { agentId, server } = await world.chatWith([withCard, { name: 'break_down' }], {
      resources,
      tool: { rawMcpHeader: { 'X-Internal-Key': 'a-secret-value' } },
      agent: { instructions: 'Internal instructions' },
    });
    server.intercept(
      ({ message }, response) =>
        message?.params?.name === 'break_down' && response.writeHead(400).end('Internal trace'),
    );
    const { conversations, cards } = (await addMember(world.instance, world.api, 'member')).console();
    const { id } = await conversations.create({ agentId });
    world.model.script(
      { calls: [{ name: 'get_order' }, { name: 'break_down' }] },
      { failure: { status: 400, message: 'Internal quota' } },
    );
    const events = await collect(conversations.send({ id, content: 'Hello' }));
    const { messages } = await conversations.get({ id });
    const parts = messages[1]!.parts as any[];
    const refusal = await cards
      .call({ id, callId: parts[0].id, name: 'break_down', userGesture: true })
      .catch((error) => error);
    const agents = await conversations.agents({ pageSize: 100 });

    expect(parts).toMatchObject([
      { state: 'answered', card: { uri: CARD } },
      { state: 'failed', error: expect.stringContaining('did not work') },
      { kind: 'model_failed' },
    ]);
    expect(refusal.code).toBe('UPSTREAM_FAILED');
    expect(agents.results).toContainEqual({ id: agentId, name: 'Helper', hasModel: true });
    const seen = JSON.stringify([
      events,
      messages,
      await collect(conversations.watch({ id })),
      refusal,
      agents,
    ]);
    for (const internal of ['Internal', 'jsonrpc', '127.0.0.1', 'asked.example', 'exec_'])
      expect(seen).not.toContain(internal);
    expect(JSON.stringify(await world.instance.runtime.db.messagePart.findMany())).toContain(
      'Internal trace',
    );
  });

  it("has no commands, no other identity and nobody else's conversations", async () => {
    const { agentId, toolId, id: foreignId } = await world.chatWith([withCard]);
    const { conversations, agents } = (await addMember(world.instance, world.api, 'member')).console();
    const { id } = await conversations.create({ agentId });
    const contactId = await world.addContact();
    for (const attempt of [
      () => conversations.runCommand({ id, toolId, name: 'get_order' }),
      () => conversations.create({ agentId, isAnonymous: true }),
      () => conversations.create({ agentId, contactId }),
      () => agents.catalog({ id: agentId }),
    ])
      await expect(attempt()).rejects.toMatchObject({ code: 'FORBIDDEN' });
    await expect(conversations.get({ id: foreignId })).rejects.toMatchObject({ code: 'NOT_FOUND' });
    expect((await conversations.list({})).results).toMatchObject([{ id }]);

    const { key } = await world.api.create('/api-keys', { name: 'Low', role: 'member' });
    for (const path of ['/conversations', `/conversations/${foreignId}`])
      expect((await restClient(world.instance.url, key).get(path)).status).toBe(403);
  });
});

it("widens a card's sandbox by the registry alone", async () => {
  const chat = await world.chatWith([withCard], { resources });
  await chat.command('get_order');
  const sandbox = async () =>
    (await world.api.get(`${chat.path}/cards/${(await chat.reply()).parts[0].id}/sandbox`)).body;
  expect(await sandbox()).toEqual({ path: '/cards/sandbox', allowedOrigins: [], hasToolMoved: false });

  const entry = await world.api.create(`/tools/${chat.toolId}/card-origins`, {
    origin: 'https://cdn.example',
  });
  expect((await sandbox()).allowedOrigins).toEqual(['https://cdn.example']);
  await world.api.delete(`/mcp/private-registry/${entry.id}`);
  expect((await sandbox()).allowedOrigins).toEqual([]);
});
