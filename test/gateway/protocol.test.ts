import { expect, test } from 'vitest';
import { startAskingServer } from '../support/asking-servers';
import { startInstance } from '../support/instance';
import { addFixture, closedAfterTest, gate, sharedInstance } from '../support/suite';
import { addContact, addGateway, MODERN_META, textOf, wireClient } from './world';

const instance = sharedInstance();

const request = (id: unknown, method: string, params?: object) => ({ jsonrpc: '2.0', id, method, params });
const cancellation = (requestId: unknown) => ({
  jsonrpc: '2.0',
  method: 'notifications/cancelled',
  params: { requestId },
});

test.each([
  ['2025-03-26', '2025-03-26'],
  ['2025-06-18', '2025-06-18'],
  ['2025-11-25', '2025-11-25'],
  ['2024-11-05', '2025-11-25'],
])(
  'a client of %s is offered %s, and may leave out MCP-Protocol-Version',
  async (protocolVersion, offered) => {
    const gateway = await addGateway(instance, []);
    expect(
      (await gateway.rpc('initialize', { protocolVersion, capabilities: {} })).body.result.protocolVersion,
    ).toBe(offered);
    const listAt = (revision?: string) => gateway.rpc('tools/list', {}, { 'mcp-protocol-version': revision });
    expect([(await listAt(offered)).body.result, (await listAt()).body.result]).toEqual([
      { tools: [] },
      { tools: [] },
    ]);
    expect(await listAt('1999-01-01')).toMatchObject({
      status: 400,
      body: { error: { data: { supported: expect.arrayContaining([offered]) } } },
    });
  },
);

test('a session is good for one key and one agent, unaltered, until it is ended', async () => {
  const { tool, server } = await addFixture(instance, [{ name: 'get_order' }]);
  const [gateway, second] = [await addGateway(instance, [tool.id]), await addGateway(instance, [])];
  const client = await gateway.addKey({ agentIds: [gateway.agent.id, second.agent.id] });
  const session = await client.initialize({ elicitation: { form: {} } });
  const statusOf = async (caller: Pick<typeof client, 'rpc'>, id: string) =>
    (await caller.rpc('ping', {}, { 'mcp-session-id': id })).status;
  expect(await statusOf(client, session)).toBe(200);
  expect(await statusOf(gateway, session)).toBe(404);
  expect(await statusOf(second.as({ authorization: client.authorization }), session)).toBe(404);
  for (const altered of [
    `x${session}`,
    `${session}.`,
    session.slice(0, -1),
    session.replace('.form.', '.url.'),
    '..',
    'é',
  ])
    expect(await statusOf(client, altered)).toBe(404);

  const inSession = { 'mcp-session-id': session };
  await client.as(inSession).call('get_order');
  const atServer = String(server.received('tools/call')[0]!.headers['mcp-session-id']);
  expect((await gateway.send('DELETE', undefined, inSession)).status).toBe(404);
  expect((await client.send('GET', undefined, inSession)).status).toBe(405);
  expect((await client.send('DELETE', undefined, inSession)).status).toBe(200);
  expect(await statusOf(client, session)).toBe(404);
  await expect.poll(() => server.sessions.has(atServer), { timeout: 15_000 }).toBe(false);
});

test('a session outlasts a restart, and is unknown to another installation', async () => {
  const first = closedAfterTest(await startInstance());
  const gateway = await addGateway(first, []);
  const headers = { authorization: gateway.authorization, 'mcp-session-id': await gateway.initialize() };
  await first.stop();
  const second = closedAfterTest(await startInstance({ PATCHBAY_DATA_DIR: first.dataDirectory }));
  expect((await wireClient(`${second.url}/mcp/${gateway.agent.slug}`, headers).rpc('ping')).status).toBe(200);
  const elsewhere = await addGateway(instance, []);
  expect((await elsewhere.rpc('ping', {}, { 'mcp-session-id': headers['mcp-session-id'] })).status).toBe(404);
});

test("a cancellation stops only its own session's call of that very id", async () => {
  const stock = gate();
  const { tool, server } = await addFixture(instance, [
    { name: 'wait', run: () => stock.opened.then(() => 'Done') },
  ]);
  const gateway = await addGateway(instance, [tool.id]);
  const [mine, other] = [
    gateway.as({ 'mcp-session-id': await gateway.initialize() }),
    gateway.as({ 'mcp-session-id': await gateway.initialize() }),
  ];
  const wait = (client: typeof mine, id: unknown) => client.post(request(id, 'tools/call', { name: 'wait' }));
  const [cancelled, ...kept] = [wait(mine, 7), wait(mine, '7'), wait(other, 7)];
  await expect.poll(() => server.received('tools/call').length, { timeout: 15_000 }).toBe(3);
  expect((await gateway.post(cancellation('7'))).status).toBe(202);
  expect((await mine.post(cancellation(7))).status).toBe(202);
  expect((await cancelled).messages).toEqual([]);
  stock.open();
  expect((await Promise.all(kept)).map(({ body }) => textOf(body.result))).toEqual(['Done', 'Done']);
});

test('a batch is answered request by request', async () => {
  const { tool } = await addFixture(instance, [{ name: 'get_order' }]);
  const gateway = await addGateway(instance, [tool.id]);
  const client = gateway.as({ 'mcp-session-id': await gateway.initialize({}, '2025-03-26') });
  const initialized = { jsonrpc: '2.0', method: 'notifications/initialized' };
  const { status, body } = await client.post([
    initialized,
    request(0, 'tools/call', { name: 'get_order', arguments: { id: 1 } }),
    request('b', 'tools/call', { name: 'absent' }),
    request('', 'prompts/list'),
  ]);
  expect([status, body]).toMatchObject([
    200,
    [
      { id: 0, result: { content: [{ text: '{"id":1}' }] } },
      { id: 'b', error: { code: -32_602 } },
      { id: '', error: { code: -32_601 } },
    ],
  ]);
  expect(await client.post([initialized])).toMatchObject({ status: 202, text: '' });
  expect(
    (await client.post(Array.from({ length: 101 }, (_, id) => request(id, 'ping')))).body.error.message,
  ).toContain('100');
});

test.each([
  ['', 400, -32_700],
  ['{"jsonrpc":', 400, -32_700],
  ['[]', 400, -32_600],
  ['null', 400, -32_600],
  [{ id: 1, method: 'ping' }, 400, -32_600],
  [request(null, 'ping'), 400, -32_600],
  [request(1, 'ping', []), 400, -32_600],
  [request(1, 'constructor'), 200, -32_601],
  [request(1, 'tools/call'), 200, -32_602],
  [request(1, 'tools/call', { name: '__proto__' }), 200, -32_602],
  [request(1, 'tools/call', { name: 'get_order', arguments: [] }), 200, -32_602],
  [request(1, 'resources/read', { uri: 7 }), 200, -32_602],
])('%j is refused with %i and %i', async (message, status, code) => {
  const gateway = await addGateway(instance, []);
  expect(await gateway.post(message)).toMatchObject({ status, body: { error: { code } } });
});

test('a client that takes only JSON gets the result without progress, and is asked nothing', async () => {
  const form = { message: 'Sure?', requestedSchema: { type: 'object', properties: {} } };
  const server = closedAfterTest(await startAskingServer('2025-11-25', [[form]]));
  const gateway = await addGateway(instance, [
    (await instance.api.create('/tools', { displayName: 'Rooms', mcpUrl: server.url })).id,
  ]);
  const headers = {
    accept: 'application/json',
    'mcp-session-id': await gateway.initialize({ elicitation: {} }),
  };
  const answer = await gateway.rpc('tools/call', { name: 'book_room', _meta: { progressToken: 1 } }, headers);
  expect([answer.headers.get('content-type'), textOf(answer.body.result)]).toEqual([
    'application/json',
    '[{"action":"cancel"}]',
  ]);
});

test('the state of a question is good only for its key, its contact and its call', async () => {
  const form = { message: 'Sure?', requestedSchema: { type: 'object', properties: {} } };
  const server = closedAfterTest(await startAskingServer('2025-11-25', [[form]]));
  const gateway = await addGateway(instance, [
    (await instance.api.create('/tools', { displayName: 'Rooms', mcpUrl: server.url })).id,
  ]);
  const _meta = { ...MODERN_META, 'io.modelcontextprotocol/clientCapabilities': { elicitation: {} } };
  const book = async (client: Pick<typeof gateway, 'rpc'>, more: object = {}) =>
    (
      await client.rpc(
        'tools/call',
        { name: 'book_room', _meta, ...more },
        { 'mcp-method': 'tools/call', 'mcp-name': 'book_room' },
      )
    ).body;
  const { requestState, inputRequests } = (await book(gateway)).result;
  const retry = {
    requestState,
    inputResponses: { [Object.keys(inputRequests)[0]!]: { action: 'accept', content: {} } },
  };

  for (const stranger of [await gateway.addKey(), gateway.as((await addContact(instance)).header)])
    expect((await book(stranger, retry)).error.code).toBe(-32_602);
  for (const altered of [requestState.slice(0, -4), 7, null])
    expect((await book(gateway, { ...retry, requestState: altered })).error.code).toBe(-32_602);
  // A malformed answer is no cancellation: the question is still open afterwards.
  expect((await book(gateway, { requestState, inputResponses: { 0: 'yes' } })).error.code).toBe(-32_602);
  expect((await book(gateway, retry)).result).toMatchObject({
    resultType: 'complete',
    content: [{ text: expect.stringContaining('accept') }],
  });
  expect((await book(gateway, retry)).result.isError).toBe(true);
  expect(server.seen).toMatchObject({ started: 1, finished: [expect.anything()] });
});
