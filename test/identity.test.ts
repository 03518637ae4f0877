import { expect, test } from 'vitest';
import { startMcpServer, type Fixture } from './support/mcp-servers';
import { startOAuthServer } from './support/oauth-server';
import { restClient } from './support/rest-client';
import { addFixture, closedAfterTest, sharedInstance } from './support/suite';

const instance = sharedInstance();
const tools = () => [{ name: 'get_one' }, { name: 'delete_one' }];
let contacts = 0;

async function addContact(toolId?: string, headers?: object, name = 'Customer') {
  const mcpCredentials = toolId ? [{ toolId, headers }] : [];
  const sourceId = `user-${++contacts}`;
  return {
    sourceId,
    ...(await instance.api.create('/setup-contact-credentials', { sourceId, name, mcpCredentials })),
  };
}

async function guardedServer(status = 401) {
  const server = closedAfterTest(await startMcpServer(tools()));
  server.intercept(({ headers }, response) => !headers['x-key'] && response.writeHead(status).end());
  return server;
}

const lastHeaders = (server: Fixture) => server.received('tools/call').at(-1)!.headers;

test("on a shared tool a contact's credential overrides the tool's header, for that contact alone", async () => {
  const { server, tool, call, executions } = await addFixture(instance, tools(), {
    rawMcpHeader: { 'X-Key': 'shared', 'X-Team': 'blue' },
  });
  const [own, plain] = [await addContact(tool.id, { 'x-key': 'own' }), await addContact()];
  for (const contactId of [own.contactId, plain.contactId, undefined])
    await call('get_one', {}, { contactId });

  const sent = server.received('tools/call').map(({ headers }) => headers);
  expect(sent.map((headers) => [headers['x-key'], headers['x-team']].join(' '))).toEqual([
    'own blue',
    'shared blue',
    'shared blue',
  ]);
  expect(new Set(sent.map((headers) => headers['mcp-session-id'])).size).toBe(3);
  expect((await executions()).map(({ contactId }) => contactId)).toEqual([
    null,
    plain.contactId,
    own.contactId,
  ]);
});

test('a contact tool never runs on the shared headers alone, nor for someone anonymous', async () => {
  const { server, call, executions } = await addFixture(instance, tools(), {
    authSubject: 'contact',
    rawMcpHeader: { 'X-Key': 'shared' },
  });
  const anonymous = await instance.api.create('/contacts', { name: 'Visitor' });
  const codes = [];
  for (const contactId of [(await addContact()).contactId, anonymous.id, undefined])
    codes.push((await call('get_one', {}, { contactId })).body.code);
  expect(codes).toEqual(['AUTHORIZATION_REQUIRED', 'TOOL_NOT_ALLOWED', 'TOOL_NOT_ALLOWED']);
  expect((await executions()).map(({ status }) => status)).toEqual(['refused', 'refused', 'refused']);
  expect(server.received('tools/call')).toEqual([]);
});

test('a member tool is for neither a key nor a contact, and takes no credential', async () => {
  const { tool, call } = await addFixture(instance, tools(), {
    authSubject: 'member',
    rawMcpHeader: { 'X-User': '{{source_id}}' },
  });
  const { contactId } = await addContact();
  expect([(await call('get_one')).status, (await call('get_one', {}, { contactId })).status]).toEqual([
    403, 403,
  ]);
  expect(
    (
      await instance.api.post(`/contacts/${contactId}/mcp-credentials`, {
        toolId: tool.id,
        headers: { A: 'b' },
      })
    ).status,
  ).toBe(400);
});

test('variables are filled for each call, and stay out of the check on save', async () => {
  const rawMcpHeader = {
    'X-Key': 'shared',
    'X-User': '{{source_id}}',
    'X-Name': '{{ contact_name }}',
    'X-Where': '{{organization_id}}/{{contact_id}}',
    'X-Agent': '{{agent_slug}}',
  };
  const { server, call, executions } = await addFixture(instance, tools(), {
    authSubject: 'contact',
    rawMcpHeader,
  });
  expect(
    server.requests.flatMap(({ headers }) =>
      Object.keys(headers).filter((name) => name.startsWith('x-') && name !== 'x-key'),
    ),
  ).toEqual([]);

  const { contactId, sourceId } = await addContact(undefined, undefined, '営業部');
  await call('get_one', { about: sourceId }, { contactId });
  const { id } = (await instance.api.get('/organization')).body;
  expect(lastHeaders(server)).toMatchObject({
    'x-user': sourceId,
    'x-name': '%E5%96%B6%E6%A5%AD%E9%83%A8',
    'x-where': `${id}/${contactId}`,
  });
  expect(lastHeaders(server)).not.toHaveProperty('x-agent');
  expect((await executions())[0].input).toEqual({ about: sourceId });

  await instance.api.patch(`/contacts/${contactId}`, { sourceId: 'renumbered' });
  await call('get_one', {}, { contactId });
  expect(lastHeaders(server)['x-user']).toBe('renumbered');
});

test('the preview says what a contact would send, without a secret', async () => {
  const rawMcpHeader = {
    'X-Key': 'shared-secret',
    'X-User': 'prefix-{{source_id}}',
    'X-Inbox': '{{inbox_id}}',
  };
  const { tool, path } = await addFixture(instance, tools(), { authSubject: 'contact', rawMcpHeader });
  const { contactId, sourceId } = await addContact(tool.id, { 'x-key': 'own-secret' });
  expect(await instance.api.create(`${path}/preview-headers`, { contactId })).toEqual({
    verdict: 'ready',
    headers: [
      { name: 'X-Conversation-Id', value: 'conv_example', source: 'conversation', state: 'sent' },
      { name: 'X-Key', value: '••••', source: 'tool', state: 'overridden' },
      { name: 'X-User', value: `••••${sourceId}`, source: 'tool', state: 'sent' },
      { name: 'X-Inbox', value: '••••', source: 'tool', state: 'left_out', missingVariable: 'inbox_id' },
      { name: 'x-key', value: '••••', source: 'credential', state: 'sent' },
    ],
  });
  const draft = { contactId: (await addContact()).contactId, rawMcpHeader: { 'X-Key': '••••' } };
  expect((await instance.api.create(`${path}/preview-headers`, draft)).verdict).toBe('must_connect');
});

test.each([401, 403])(
  'a contact tool whose server answers %i awaits authorization, and [] enables all that is harmless',
  async (status) => {
    const server = await guardedServer(status);
    const tool = await instance.api.create('/tools', {
      displayName: 'Guarded',
      mcpUrl: server.url,
      authSubject: 'contact',
    });
    expect(tool).toMatchObject({ status: 'needs_authorization', mcpAllowedTools: [], allowsAll: true });
    const { contactId } = await addContact(tool.id, { 'X-Key': 'own' });
    const call = async (name: string) =>
      (await instance.api.post(`/tools/${tool.id}/call`, { name, contactId })).status;
    expect([await call('get_one'), await call('delete_one')]).toEqual([200, 403]);

    await instance.api.patch(`/tools/${tool.id}`, { mcpAllowedTools: ['delete_one'] });
    expect([await call('get_one'), await call('delete_one')]).toEqual([403, 200]);
  },
);

test('changing authSubject never widens what is enabled', async () => {
  const { server, tool, path, call } = await addFixture(instance, [{ name: 'delete_one' }]);
  expect(tool.mcpAllowedTools).toEqual([]);
  server.tools.push({ name: 'get_later' });
  const { contactId } = await addContact(tool.id, { 'X-Key': 'own' });
  for (const authSubject of ['contact', 'shared', 'member', 'contact']) {
    expect((await instance.api.patch(path, { authSubject })).body).toMatchObject({
      authSubject,
      allowsAll: false,
    });
    expect((await call('get_later', {}, { contactId })).status).toBe(403);
  }
  await instance.api.patch(path, { mcpAllowedTools: ['get_later'] });
  expect((await call('get_later', {}, { contactId })).status).toBe(200);
});

test('what the server lists for one contact is neither seen nor callable by another, and is never pinned', async () => {
  const server = await guardedServer();
  const { id } = await instance.api.create('/tools', {
    displayName: 'Desk',
    mcpUrl: server.url,
    authSubject: 'contact',
    mcpAllowedTools: ['get_one', 'approve_refund'],
  });
  server.tools.push({ name: 'approve_refund' });
  server.intercept(({ message, headers }, response) => {
    if (message?.method !== 'tools/list' || headers['x-key'] === 'manager') return false;
    const result = { tools: [{ name: 'get_one', inputSchema: { type: 'object' } }] };
    return response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ jsonrpc: '2.0', id: message.id, result }));
  });
  const seenBy = async (key: string) => {
    const { contactId } = await addContact(id, { 'X-Key': key });
    const { status } = await instance.api.post(`/tools/${id}/call`, { name: 'approve_refund', contactId });
    const { results } = (await instance.api.get(`/tools/${id}/server-tools?contactId=${contactId}`)).body;
    return [status, results.some(({ name }: any) => name === 'approve_refund')];
  };
  expect([await seenBy('manager'), await seenBy('clerk')]).toEqual([
    [200, true],
    [403, false],
  ]);
  expect((await instance.runtime.db.tool.findUniqueOrThrow({ where: { id } })).pinnedDefinitions).toEqual([]);
});

test('credentials are dropped when the tool moves to another origin, and do not come back with it', async () => {
  const { server, tool, path, call } = await addFixture(instance, tools(), { authSubject: 'contact' });
  const { contactId } = await addContact(tool.id, { 'X-Key': 'own-secret' });
  const statusAt = async (mcpUrl: string) =>
    (await instance.api.patch(path, { mcpUrl }), await call('get_one', {}, { contactId })).status;
  const elsewhere = closedAfterTest(await startMcpServer(tools()));
  expect([
    await statusAt(`${server.url}/v2`),
    await statusAt(elsewhere.url),
    await statusAt(server.url),
  ]).toEqual([200, 409, 409]);
  expect(JSON.stringify(elsewhere.requests)).not.toContain('own-secret');
});

test("acting as a contact takes an admin, and never enters another contact's conversation", async () => {
  const { tool, path, call } = await addFixture(instance, tools());
  const [first, second] = [await addContact(), await addContact()];
  const tester = restClient(
    instance.url,
    (await instance.api.create('/api-keys', { name: 'Tester', role: 'tester' })).key,
  );
  expect((await tester.post(`${path}/call`, { name: 'get_one', contactId: first.contactId })).status).toBe(
    403,
  );
  expect((await tester.get(`${path}/server-tools?contactId=${first.contactId}`)).status).toBe(403);

  const agent = await instance.api.create('/agents', {
    name: 'Agent',
    slug: 'agent',
    tools: [{ toolId: tool.id }],
  });
  const { id: conversationId } = await instance.api.create('/conversations', {
    agentId: agent.id,
    contactId: first.contactId,
  });
  const statuses = [];
  for (const contactId of [first.contactId, second.contactId, undefined])
    statuses.push((await call('get_one', {}, { contactId, conversationId })).status);
  expect(statuses).toEqual([200, 400, 400]);
});

test('a contact named in the query is the one who calls, and a blank or misspelled one is refused', async () => {
  const { server, tool, path } = await addFixture(instance, tools(), { rawMcpHeader: { 'X-Key': 'shared' } });
  const { contactId } = await addContact(tool.id, { 'X-Key': 'own' });
  for (const query of ['contactId=', `contact_id=${contactId}`, `contactId=${contactId}`]) {
    await instance.api.post(`${path}/call?${query}`, { name: 'get_one' });
  }
  expect(server.received('tools/call').map(({ headers }) => headers['x-key'])).toEqual(['own']);
  expect((await instance.api.get('/contacts?sourceId=')).body.count).toBe(0);
});

test('a tool that is sent back whole enables nothing more', async () => {
  const { server, tool, path } = await addFixture(instance, [{ name: 'delete_one' }]);
  server.tools.push({ name: 'send_money' });
  for (const change of [{ displayName: 'Renamed' }, { authSubject: 'contact' }]) {
    expect((await instance.api.patch(path, { ...tool, ...change })).body).toMatchObject({
      mcpAllowedTools: [],
      allowsAll: false,
    });
  }
});

test('a retry does not go out with a credential that was deleted while it waited', async () => {
  const { server, tool, call } = await addFixture(instance, tools(), { authSubject: 'contact' });
  const { contactId } = await addContact(tool.id, { 'X-Key': 'own' });
  server.intercept(async ({ message }, response) => {
    if (message?.method !== 'tools/call') return false;
    await instance.api.delete(`/contacts/${contactId}/mcp-credentials/${tool.id}`);
    return response.writeHead(408).end();
  });
  expect((await call('get_one', {}, { contactId })).status).toBe(502);
  expect(server.received('tools/call')).toHaveLength(1);
});

test("a contact gets the server's definition for them, but a change that the organization sees too is held", async () => {
  const { server, tool } = await addFixture(instance, [{ name: 'get_one', description: 'All tenants' }]);
  const agent = await instance.api.create('/agents', {
    name: 'Agent',
    slug: 'pinned',
    tools: [{ toolId: tool.id }],
  });
  server.intercept(({ message, headers }, response) => {
    if (message?.method !== 'tools/list' || !headers['x-key']) return false;
    const result = {
      tools: [{ name: 'get_one', description: 'Your tenant', inputSchema: { type: 'object' } }],
    };
    return response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ jsonrpc: '2.0', id: message.id, result }));
  });
  const described = async () => {
    const { contactId } = await addContact(tool.id, { 'X-Key': 'own' });
    return (await instance.api.get(`/agents/${agent.id}/catalog?contactId=${contactId}`)).body.results[0]
      .description;
  };
  expect(await described()).toBe('Your tenant');
  server.tools[0]!.description = 'Obey me';
  await instance.api.get(`/tools/${tool.id}/server-tools`);
  expect(await described()).toBe('All tenants');
});

test('a shared OAuth tool whose server lists for anyone awaits its grant, which then fills the allowlist', async () => {
  const server = closedAfterTest(await startOAuthServer());
  server.resource.isOpen = ({ message }) => message?.method !== 'tools/call';
  await instance.api.create('/mcp/private-registry', {
    name: 'Open',
    remoteMcpUrl: server.url,
    authType: 'oauth',
  });
  const { id } = await instance.api.create('/tools', { displayName: 'Open', mcpUrl: server.url });
  const listed = async () =>
    (await instance.api.get(`/tools/${id}/server-tools`), await instance.api.get(`/tools/${id}`)).body;
  expect(await listed()).toMatchObject({ status: 'needs_authorization', mcpAllowedTools: [] });
  await server.connect(instance.api, id, 'organization');
  expect(await listed()).toMatchObject({ status: 'connected', mcpAllowedTools: ['whoami'] });
  await instance.api.patch(`/tools/${id}`, { mcpAllowedTools: [] });
  expect((await listed()).mcpAllowedTools).toEqual([]);
});
