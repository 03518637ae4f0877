import type { ServerResponse } from 'node:http';
import { expect, test } from 'vitest';
import { addFixture, sharedInstance } from '../support/suite';
import { answering, AS_JSON } from '../support/wire';

const instance = sharedInstance();
const failWith = (code: number, message: string) => (response: ServerResponse, id: number) =>
  response.writeHead(200, AS_JSON).end(JSON.stringify({ jsonrpc: '2.0', id, error: { code, message } }));

test('hints decide what is sent again, and the name only where there are none', async () => {
  const rules: [name: string, annotations: object, sent: number][] = [
    ['create_read_only', { readOnlyHint: true }, 2],
    ['set_idempotent', { readOnlyHint: false, idempotentHint: true }, 2],
    ['get_not_read_only', { readOnlyHint: false }, 1],
    ['get_not_idempotent', { idempotentHint: false }, 1],
    ['getOrder', {}, 2],
    ['list-items', {}, 2],
    ['get_or_create_user', {}, 1],
    ['findAndRemove', {}, 1],
    ['order_get', {}, 1],
  ];
  const { server, call } = await addFixture(
    instance,
    rules.map(([name, annotations]) => ({ name, annotations })),
    { mcpAllowedTools: rules.map(([name]) => name) },
  );
  const timesSent = (name: string) =>
    server.received('tools/call').filter(({ message }) => message.params.name === name).length;
  server.intercept(
    ({ message }, response) =>
      message?.method === 'tools/call' && timesSent(message.params.name) === 1 && response.destroy(),
  );
  await Promise.all(rules.map(([name]) => call(name)));
  expect(rules.map(([name, annotations]) => [name, annotations, timesSent(name)])).toEqual(rules);
});

test.each<[string, number, (response: ServerResponse, id: number) => unknown]>([
  ['silence', 2, () => true],
  ['the error for a closed connection', 2, failWith(-32_000, 'Connection closed')],
  ["an error of the server's own with the same code", 1, failWith(-32_000, 'Out of stock')],
  ['invalid parameters', 1, failWith(-32_602, 'No such order')],
  ['a 429', 1, (response) => response.writeHead(429).end()],
  ['a 500', 1, (response) => response.writeHead(500).end()],
])('after %s a read is sent %i times in all', async (_what, times, fault) => {
  const { server, call, executions } = await addFixture(instance, [{ name: 'get_one' }], {
    timeoutSeconds: 2,
  });
  server.intercept(
    ({ message }, response) =>
      message?.method === 'tools/call' &&
      server.received('tools/call').length === 1 &&
      fault(response, message.id),
  );
  await call('get_one');
  expect(server.received('tools/call')).toHaveLength(times);
  expect(await executions()).toMatchObject([
    { status: times === 2 ? 'ok' : 'failed', retryCount: times - 1 },
  ]);
});

test('retries wait at least 1, 2 and 4 seconds', async () => {
  const { server, call } = await addFixture(instance, [{ name: 'get_one' }]);
  const moments: number[] = [];
  server.intercept(
    answering('tools/call', (response) => moments.push(performance.now()) && response.destroy()),
  );
  await call('get_one');
  expect(moments).toHaveLength(4);
  for (const [index, wait] of [1000, 2000, 4000].entries())
    expect(moments[index + 1]! - moments[index]!).toBeGreaterThan(wait - 50);
});

test('a read is not sent again once its tool is switched off', async () => {
  const { server, path, call } = await addFixture(instance, [{ name: 'get_one' }]);
  server.intercept(
    answering('tools/call', async (response) => {
      await instance.api.patch(path, { isActive: false });
      response.destroy();
    }),
  );
  expect((await call('get_one')).status).toBe(502);
  expect(server.received('tools/call')).toHaveLength(1);
});
