import { expect, test } from 'vitest';
import { watchStatements } from '../support/statements';
import { addFixture, sharedInstance } from '../support/suite';
import { answering, AS_JSON, textResult } from '../support/wire';
import { addCustomer, provenBalance } from '../usage/world';
import { addContact, addGateway, MODERN_META, textOf } from './world';

const instance = sharedInstance();
const MB = 1024 * 1024;

test('a call is in the log by the time that it is answered, and askFirst is left to the client', async () => {
  const { tool, executions } = await addFixture(instance, [{ name: 'create_order' }]);
  const gateway = await addGateway(instance, [{ toolId: tool.id, askFirst: ['create_order'] }]);
  const contact = await addContact(instance);
  await gateway.as(contact.header).call('create_order', { sku: 'A' });
  expect(await executions()).toMatchObject([
    {
      source: 'gateway',
      status: 'ok',
      category: 'write',
      serverToolName: 'create_order',
      agentId: gateway.agent.id,
      contactId: contact.id,
      conversationId: null,
      input: { sku: 'A' },
    },
  ]);
});

test("a server's failure is a result with a plain reason, and without its secret", async () => {
  const secret = 'sk-live-0123456789abcdef';
  const tools = [
    { name: 'create_order', run: () => Promise.reject(new Error(`Bad key ${secret}`)) },
    { name: 'get_key', run: () => `It is ${secret}` },
  ];
  const { tool, server, executions } = await addFixture(instance, tools, {
    rawMcpHeader: { Authorization: `Bearer ${secret}` },
  });
  const gateway = await addGateway(instance, [tool.id]);
  const answers = [await gateway.call('create_order'), await gateway.call('get_key')];
  expect(answers[0].result).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('Bad key') }],
  });
  expect(JSON.stringify([answers, await executions()])).not.toContain(secret);

  server.intercept(answering('tools/call', (response) => response.destroy()));
  const { result } = await gateway.call('create_order');
  expect([result.isError, textOf(result)]).toEqual([true, expect.stringMatching(/unknown|may have/i)]);
  expect(server.received('tools/call')).toHaveLength(3);
});

test('credits pay for successful calls only, and never run below zero', async () => {
  const customer = await addCustomer(instance, { enforced: true, balance: 10, writePrice: 3 });
  const gateway = await addGateway({ ...instance, ...customer }, [customer.tool.id]);
  await gateway.call('get_missing');
  await gateway.call('get_broken');
  const answers = await Promise.all(Array.from({ length: 12 }, () => gateway.call('create_order')));
  const refusals = answers.filter(({ result }) => result.isError).map(({ result }) => textOf(result));
  expect(refusals).toEqual(Array.from({ length: 9 }, () => expect.stringMatching(/credit/i)));
  expect(customer.server.received('tools/call')).toHaveLength(5);
  expect(await provenBalance(customer.api)).toBe(1);
});

test('4 MB of arguments pass, and more is refused by a message that names the limit', async () => {
  const { tool, server } = await addFixture(instance, [
    { name: 'get_length', run: ({ text }) => String(text.length) },
  ]);
  const gateway = await addGateway(instance, [tool.id]);
  const send = (length: number) =>
    gateway.rpc('tools/call', { name: 'get_length', arguments: { text: 'x'.repeat(length) } });
  const most = 4 * MB - '{"text":""}'.length;
  expect(textOf((await send(most)).body.result)).toBe(String(most));
  expect((await send(most + 1)).body.result).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('4 MB') }],
  });
  expect(await send(5 * MB)).toMatchObject({
    status: 413,
    body: { error: { message: expect.stringContaining('4 MB') } },
  });

  const deep = `${'['.repeat(100_000)}${']'.repeat(100_000)}`;
  const { status, text } = await gateway.post(
    `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get_length","arguments":{"text":${deep}}}}`,
  );
  expect([status < 500, text]).toEqual([true, expect.stringContaining('256')]);
  expect(server.received('tools/call')).toHaveLength(1);
});

test('long integers keep every digit: in the id, the arguments and the result', async () => {
  const { tool, server } = await addFixture(instance, [{ name: 'get_order' }]);
  const result = '{"content":[],"structuredContent":{"id":-18446744073709551617,"text":"9007199254740993"}}';
  server.intercept(
    answering('tools/call', (response, { id }) =>
      response.writeHead(200, AS_JSON).end(`{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${result}}`),
    ),
  );
  const gateway = await addGateway(instance, [tool.id]);
  const { text } = await gateway.post(
    '{"jsonrpc":"2.0","id":9007199254740995,"method":"tools/call","params":{"name":"get_order","arguments":{"id":9007199254740993}}}',
  );
  expect(server.received('tools/call')[0]!.rawBody).toContain('{"id":9007199254740993}');
  expect(text).toBe(`{"jsonrpc":"2.0","id":9007199254740995,"result":${result}}`);
});

test.each([
  ['first', '{"resultType":"input_required","requestState":"x","content":[]}'],
  ['last', '{"content":[],"requestState":"x","resultType":"input_required"}'],
])("an older server's own resultType, coming %s, is not taken for the gateway's", async (_place, result) => {
  const { tool, server } = await addFixture(instance, [{ name: 'get_order' }]);
  server.intercept(
    answering('tools/call', (response, { id }) =>
      response.writeHead(200, AS_JSON).end(`{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${result}}`),
    ),
  );
  const gateway = await addGateway(instance, [tool.id]);
  const { body } = await gateway.rpc(
    'tools/call',
    { name: 'get_order', _meta: MODERN_META },
    { 'mcp-method': 'tools/call', 'mcp-name': 'get_order' },
  );
  expect(body.result.resultType).toBe('complete');
});

test('a warm call is one request to the server, and reads nothing from the database', async () => {
  const tools = [{ name: 'get_order', run: () => textResult('Done') }, { name: 'create_order' }];
  const { tool, server } = await addFixture(instance, tools, { authSubject: 'contact' });
  const gateway = await addGateway(instance, [tool.id]);
  const contact = await addContact(instance);
  await instance.api.create(`/contacts/${contact.id}/mcp-credentials`, {
    toolId: tool.id,
    headers: { 'X-User': 'customer' },
  });
  const client = gateway.as({ ...contact.header, 'mcp-session-id': await gateway.initialize() });

  const statements = watchStatements();
  async function readsOfCalls() {
    statements.take();
    for (const { name } of tools) expect((await client.call(name)).result.isError).toBeUndefined();
    return statements.take().filter((sql) => sql.startsWith('SELECT'));
  }
  expect(await readsOfCalls()).not.toEqual([]);
  const before = server.requests.length;
  expect(await readsOfCalls()).toEqual([]);
  expect(server.requests.slice(before).map(({ message }) => message?.method)).toEqual([
    'tools/call',
    'tools/call',
  ]);
});
