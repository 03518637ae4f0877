import { expect, test } from 'vitest';
import { addProtected } from '../oauth/world';
import { addFixture, sharedInstance } from '../support/suite';
import { answering, AS_JSON, rpcReply } from '../support/wire';
import { addContact, addGateway, textOf } from './world';

const instance = sharedInstance();

const WHOAMI = {
  name: 'whoami',
  run: (_args: unknown, extra: any) => extra.requestInfo.headers['x-user'] ?? 'nobody',
};

test("neither the caller's key, nor its headers, nor its _context reach the server", async () => {
  const { tool, server } = await addFixture(instance, [{ name: 'get_order' }], {
    rawMcpHeader: { 'X-Api-Key': 'the-servers-own' },
  });
  const gateway = await addGateway(instance, [tool.id]);
  const session = await gateway.initialize();
  const client = gateway.as({
    'mcp-session-id': session,
    cookie: 'from=caller',
    'user-agent': 'from-caller',
    'x-api-key': 'from-caller',
    'x-forwarded-for': 'from-caller',
    'mcp-param-region': 'from-caller',
  });
  await client.list();
  const { result } = await client.call('get_order', { id: 1, _context: { source: 'from-caller' } });
  expect(textOf(result)).toBe('{"id":1}');
  const sent = JSON.stringify(server.requests);
  for (const secret of [gateway.key, session, 'caller']) expect(sent).not.toContain(secret);
  expect(server.received('tools/call')[0]!.headers['x-api-key']).toBe('the-servers-own');
});

test('an unknown contact, or a key that may not act for one, never falls back to the shared identity', async () => {
  const { tool, server } = await addFixture(instance, [WHOAMI]);
  const gateway = await addGateway(instance, [tool.id]);
  const contact = await addContact(instance);
  const foreign = await addContact(await instance.addOrganization());
  const call = (sourceId: string, client: Pick<typeof gateway, 'rpc'> = gateway) =>
    client.rpc('tools/call', { name: 'whoami' }, { 'x-contact-source-id': sourceId });

  for (const sourceId of ['unknown', '', contact.id, foreign.sourceId, '=?base64?%%%?=']) {
    const { status, body } = await call(sourceId);
    expect([status, body.error.message]).toEqual([400, expect.stringContaining('X-Contact-Source-Id')]);
  }
  const narrow = await gateway.addKey();
  const [known, unknown] = [await call(contact.sourceId, narrow), await call('unknown', narrow)];
  expect([known.status, known.text]).toEqual([403, unknown.text]);
  expect(server.received('tools/call')).toEqual([]);

  await addContact(instance, 'unknown');
  expect((await call('unknown')).status).toBe(200);
  expect((await call(contact.sourceId)).status).toBe(200);
  await instance.api.delete(`/contacts/${contact.id}`);
  expect((await call(contact.sourceId)).status).toBe(400);
});

test('a source id may be any text, and goes with whoever holds it now', async () => {
  const { tool, executions } = await addFixture(instance, [WHOAMI]);
  const gateway = await addGateway(instance, [tool.id]);
  const first = await addContact(instance, '顧客 7');
  const bytes = Buffer.from(first.sourceId);
  const call = (spelling: string) => gateway.as({ 'x-contact-source-id': spelling }).call('whoami');
  await call(bytes.toString('latin1'));
  await instance.api.patch(`/contacts/${first.id}`, { sourceId: 'renamed' });
  const second = await addContact(instance, first.sourceId);
  await call(`=?base64?${bytes.toString('base64')}?=`);
  expect((await executions()).map(({ contactId }) => contactId)).toEqual([second.id, first.id]);
});

test('two contacts share no catalog and no session, even in one session of the client', async () => {
  const { tool, server } = await addFixture(instance, [WHOAMI, { name: 'get_payroll' }], {
    authSubject: 'contact',
  });
  server.intercept(
    answering('tools/list', (response, { id }, { headers }) => {
      const names = headers['x-user'] === 'clerk' ? ['whoami'] : ['whoami', 'get_payroll'];
      const tools = names.map((name) => ({ name, inputSchema: { type: 'object' } }));
      response.writeHead(200, AS_JSON).end(rpcReply(id, { tools }));
    }),
  );
  const gateway = await addGateway(instance, [tool.id]);
  const shared = gateway.as({ 'mcp-session-id': await gateway.initialize(), 'x-conversation-id': 'same' });
  async function signedInAs(user: string) {
    const { id, header } = await addContact(instance);
    await instance.api.create(`/contacts/${id}/mcp-credentials`, {
      toolId: tool.id,
      headers: { 'X-User': user },
    });
    return shared.as(header);
  }
  const [boss, clerk] = [await signedInAs('boss'), await signedInAs('clerk')];
  expect([await boss.names(), await clerk.names(), await shared.names()]).toEqual([
    ['whoami', 'get_payroll'],
    ['whoami'],
    [],
  ]);
  expect((await boss.call('get_payroll')).result.isError).toBeUndefined();
  expect((await clerk.call('get_payroll')).error.code).toBe(-32_602);

  await Promise.all(
    Array.from({ length: 20 }, (_, at) =>
      (at % 2 ? boss : clerk).call('whoami', { user: at % 2 ? 'boss' : 'clerk' }),
    ),
  );
  const calls = server.received('tools/call').slice(1);
  expect(calls.map(({ headers }) => headers['x-user'])).toEqual(
    calls.map(({ message }) => message.params.arguments.user),
  );
  expect(new Set(calls.map(({ headers }) => headers['mcp-session-id'])).size).toBe(2);
  expect(
    new Set(calls.map(({ headers }) => [headers['x-user'], headers['mcp-session-id']].join())).size,
  ).toBe(2);
});

test("a conversation id is passed on under a prefix, so it names nobody else's", async () => {
  const { tool, server, executions } = await addFixture(instance, [WHOAMI]);
  const gateway = await addGateway(instance, [tool.id]);
  const contact = await addContact(instance);
  const other = await gateway.addKey();
  const longest = 'c'.repeat(200);
  const inConversation = { 'x-conversation-id': longest };
  for (const client of [gateway, gateway.as(contact.header), other, gateway])
    await client.as(inConversation).call('whoami');
  const prefixed = [
    `${gateway.keyId}::`,
    `${gateway.keyId}:${contact.id}:`,
    `${other.keyId}::`,
    `${gateway.keyId}::`,
  ].map((prefix) => prefix + longest);
  const calls = server.received('tools/call');
  expect(calls.map(({ headers }) => headers['x-conversation-id'])).toEqual(prefixed);
  expect(new Set(calls.map(({ headers }) => headers['mcp-session-id'])).size).toBe(3);

  expect((await executions()).map(({ conversationId }) => conversationId).toReversed()).toEqual(prefixed);
  expect((await instance.api.get(`/executions?conversationId=${prefixed[0]}`)).body.count).toBe(2);
  expect((await gateway.rpc('ping', {}, { 'x-conversation-id': `${longest}c` })).status).toBe(400);
});

test('a contact gets a link, finishes with the code, and is asked again when the grant ends', async () => {
  const desk = await addProtected(instance);
  const gateway = await addGateway(instance, [desk.tool.id]);
  const [customer, other] = [
    gateway.as((await addContact(instance)).header),
    gateway.as((await addContact(instance)).header),
  ];
  const linkIn = ({ result }: any) => (expect(result.isError).toBe(true), /http\S+/.exec(textOf(result))![0]);
  expect(await customer.list()).toMatchObject([
    { name: 'connect', inputSchema: { properties: { code: {} } } },
  ]);

  const code = await desk.codeFor(linkIn(await customer.call('connect')), 'customer');
  expect((await other.call('connect', { code })).result.isError).toBe(true);
  expect((await customer.call('connect', { code: 'wrong' })).result.isError).toBe(true);
  expect((await customer.call('connect', { code: ` ${code}\n` })).result.isError).toBe(false);
  expect([await customer.names(), await other.names()]).toEqual([['whoami'], ['connect']]);
  expect(textOf((await customer.call('whoami')).result)).toBe('customer');
  expect(linkIn(await other.call('whoami'))).toContain('code_challenge');

  const [{ holder }] = await desk.grants();
  expect((await instance.api.delete(`${desk.path}/grants/${holder.id}`)).status).toBe(204);
  const again = await desk.codeFor(linkIn(await customer.call('whoami')), 'customer again');
  await customer.call('connect', { code: again });
  expect(textOf((await customer.call('whoami')).result)).toBe('customer again');
});

test("nobody gets a link that would connect the organization's own account", async () => {
  const desk = await addProtected(instance, { authSubject: 'shared' });
  await desk.connectAs();
  await instance.api.delete(`${desk.path}/authorize`);
  const gateway = await addGateway(instance, [desk.tool.id]);
  for (const client of [gateway, gateway.as((await addContact(instance)).header)]) {
    const { result } = await client.call('whoami');
    expect(result.isError).toBe(true);
    expect(textOf(result)).not.toContain('code_challenge');
  }
});
