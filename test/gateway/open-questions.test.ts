import { setTimeout as sleep } from 'node:timers/promises';
import { ElicitResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, test } from 'vitest';
import { addFixture, gate, sharedInstance } from '../support/suite';
import { addGateway, MODERN_META } from './world';

const instance = sharedInstance();
const form = (message: string) => ({ message, requestedSchema: { type: 'object' as const, properties: {} } });
const ask = (extra: any, message: string, options?: object) =>
  extra.sendRequest({ method: 'elicitation/create', params: form(message) }, ElicitResultSchema, options);
const META = { ...MODERN_META, 'io.modelcontextprotocol/clientCapabilities': { elicitation: { form: {} } } };
const heads = (name: string) => ({ 'mcp-method': 'tools/call', 'mcp-name': name });
const modern = async (gateway: any, name: string, more: object = {}) =>
  (await gateway.rpc('tools/call', { name, arguments: {}, _meta: META, ...more }, heads(name))).body;

test('the question of a call that timed out is not put to another caller', async () => {
  const done = gate();
  const bobStarted = gate();
  const { tool, server } = await addFixture(
    instance,
    [
      {
        name: 'pay_alice',
        run: async (_a, extra) => {
          await bobStarted.opened;
          return JSON.stringify(await ask(extra, 'Alice, pay 900 from card 4242?'));
        },
      },
      {
        name: 'pay_bob',
        run: async () => {
          bobStarted.open();
          await done.opened;
          return 'bob';
        },
      },
    ],
    { timeoutSeconds: 2 },
    'sseUrl',
  );
  const gateway = await addGateway(instance, [tool.id]);
  const alice = modern(gateway, 'pay_alice');
  await expect.poll(() => server.received('tools/call').length).toBe(1);
  await sleep(1000);
  const bob = modern(gateway, 'pay_bob');
  await alice;
  await sleep(300);
  done.open();
  expect(JSON.stringify(await bob)).not.toContain('Alice');
});

test('a held call is not resumed after its server tool is disabled', async () => {
  let paid = 0;
  const { tool, path } = await addFixture(instance, [
    {
      name: 'pay',
      run: async (_a, extra) => {
        if ((await ask(extra, 'Sure?')).action === 'accept') paid++;
        return 'done';
      },
    },
    { name: 'get_x' },
  ]);
  const gateway = await addGateway(instance, [tool.id]);
  const { requestState, inputRequests } = (await modern(gateway, 'pay')).result;
  expect((await instance.api.patch(path, { mcpAllowedTools: ['get_x'] })).status).toBe(200);
  await modern(gateway, 'pay', {
    requestState,
    inputResponses: { [Object.keys(inputRequests)[0]!]: { action: 'accept', content: {} } },
  });
  expect(paid).toBe(0);
});

test('a result reaches an older client after the server gave up on its question', async () => {
  const { tool, executions } = await addFixture(instance, [
    {
      name: 'pay',
      run: (_a, extra) =>
        ask(extra, 'Sure?', { timeout: 300 }).then(
          () => 'answered',
          () => 'went on without',
        ),
    },
  ]);
  const gateway = await addGateway(instance, [tool.id]);
  const client = gateway.as({ 'mcp-session-id': await gateway.initialize({ elicitation: {} }) });
  const called = client.call('pay').catch(() => 'cut');
  await expect.poll(executions, { timeout: 5000 }).toMatchObject([{ status: 'ok' }]);
  expect(JSON.stringify(await Promise.race([called, sleep(3000, 'still waiting')]))).toContain('went on');
});

test('a held definition is what Mcp-Param headers are checked against', async () => {
  const schema = (more: object) => ({ type: 'object', properties: { region: { type: 'string', ...more } } });
  const { server, tool, path } = await addFixture(instance, [{ name: 'get_x', inputSchema: schema({}) }], {
    mcpAllowedTools: ['get_x'],
  });
  server.tools[0]!['inputSchema'] = schema({ 'x-mcp-header': 'Region' });
  await instance.api.patch(path, { displayName: 'Again' });
  const gateway = await addGateway(instance, [tool.id]);
  expect(JSON.stringify(await gateway.list())).not.toContain('x-mcp-header');
  expect((await modern(gateway, 'get_x', { arguments: { region: 'eu' } })).error).toBeUndefined();
});

test('a cancelled request is answered with JSON or a stream', async () => {
  const { tool, server } = await addFixture(instance, [{ name: 'get_x', run: () => new Promise(() => {}) }]);
  const gateway = await addGateway(instance, [tool.id]);
  const client = gateway.as({ 'mcp-session-id': await gateway.initialize() });
  const called = client.rpc('tools/call', { name: 'get_x' });
  await expect.poll(() => server.received('tools/call').length).toBe(1);
  await client.post({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } });
  expect((await called).status).toBe(200);
});
