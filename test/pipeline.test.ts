import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { McpSession } from '@/lib/mcp/session';
import { startMcpServer } from './support/mcp-servers';
import { addFixture, closedAfterTest, gate, sharedInstance } from './support/suite';

const instance = sharedInstance();
const never = () => new Promise(() => {});
const isCall = (message: any) => message?.method === 'tools/call';

const reporting = (times: number) => async (_args: unknown, extra: any) => {
  for (let progress = 1; progress <= times && !extra.signal.aborted; progress++) {
    await extra.sendNotification({
      method: 'notifications/progress',
      params: { progressToken: extra._meta.progressToken, progress },
    });
    await sleep(100);
  }
  return 'finished';
};

describe.each([
  ['before any reply', (response: any) => response.destroy()],
  [
    'inside the reply stream',
    (response: any) => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(': bye\n\n'),
  ],
  ['as a 408', (response: any) => response.writeHead(408).end()],
])('when the connection drops %s', (_when, drop) => {
  async function dropFirstCall() {
    const fixture = await addFixture(instance, [{ name: 'get_invoice' }, { name: 'create_invoice' }]);
    fixture.server.intercept(
      ({ message }, response) =>
        isCall(message) && fixture.server.received('tools/call').length === 1 && drop(response),
    );
    return fixture;
  }

  test('a read is sent again, and logged once', async () => {
    const { call, executions } = await dropFirstCall();
    expect((await call('get_invoice')).status).toBe(200);
    expect(await executions()).toMatchObject([{ status: 'ok', retryCount: 1 }]);
  });

  test('a write is never sent again, its outcome is unknown, and later calls work', async () => {
    const { server, call, executions } = await dropFirstCall();
    expect((await call('create_invoice')).body).toMatchObject({
      code: 'UPSTREAM_FAILED',
      message: expect.stringMatching(/may have run/),
    });
    expect(server.received('tools/call')).toHaveLength(1);
    expect(await executions()).toMatchObject([{ status: 'unknown', retryCount: 0 }]);
    expect((await call('create_invoice')).status).toBe(200);
  });
});

test('when the SSE stream ends mid-call, a write is unknown and the next call reconnects', async () => {
  const { server, call } = await addFixture(
    instance,
    [{ name: 'create_invoice', run: never }, { name: 'get_one' }],
    {},
    'sseUrl',
  );
  const answer = call('create_invoice');
  await expect.poll(() => server.received('tools/call').length).toBe(1);
  for (const session of server.sessions.values()) await session.close();
  expect((await answer).body.message).toMatch(/may have run/);
  expect((await call('get_one')).status).toBe(200);
});

test('a read is given up after three retries', async () => {
  const { server, call, executions } = await addFixture(instance, [{ name: 'get_one' }]);
  server.intercept(({ message }, response) => isCall(message) && response.destroy());
  expect((await call('get_one')).status).toBe(502);
  expect(server.received('tools/call')).toHaveLength(4);
  expect(await executions()).toMatchObject([{ status: 'failed', retryCount: 3 }]);
});

test('an isError result and an application error are not retried', async () => {
  const { server, call, executions } = await addFixture(instance, [
    { name: 'get_sad', run: () => ({ isError: true, content: [{ type: 'text', text: 'No such order' }] }) },
    { name: 'get_crash', run: () => Promise.reject(new Error('It broke')) },
  ]);
  expect(await call('get_sad')).toMatchObject({ status: 200, body: { result: { isError: true } } });
  expect(await call('get_crash')).toMatchObject({
    status: 502,
    body: { message: expect.stringMatching(/It broke/) },
  });
  expect(server.received('tools/call')).toHaveLength(2);
  expect((await executions()).map(({ status }) => status)).toEqual(['failed', 'tool_error']);
});

test('silence times out and is cancelled at the server, while progress keeps a call alive', async () => {
  const tools = [
    { name: 'create_silent', run: never },
    { name: 'create_slow', run: reporting(25) },
  ];
  const { server, call } = await addFixture(instance, tools, { timeoutSeconds: 1 });
  const [silent, slow] = await Promise.all([call('create_silent'), call('create_slow')]);
  expect([silent.status, silent.body.code, slow.body.modelText]).toEqual([
    504,
    'UPSTREAM_TIMEOUT',
    'finished',
  ]);
  expect(server.received('notifications/cancelled')).toHaveLength(1);
});

test('endless progress ends at the overall limit', async () => {
  const server = closedAfterTest(await startMcpServer([{ name: 'get_endless', run: reporting(Infinity) }]));
  const session = closedAfterTest(
    await McpSession.open(instance.runtime.http, {
      url: new URL(server.url),
      headers: {},
      timeoutMs: 10_000,
    }),
  );
  const call = session.call({ name: 'get_endless', inputSchema: { type: 'object' } }, {}, { overallMs: 300 });
  await expect(call).rejects.toThrow(/progress but no result within the limit of 0.3 s/);
  await expect.poll(() => server.received('notifications/cancelled').length).toBe(1);
});

test('a server that hangs delays no call to another, and its write is in the log before it answers', async () => {
  const { open, opened } = gate();
  const stuck = await addFixture(instance, [{ name: 'create_one', run: () => opened.then(() => 'done') }]);
  const fine = await addFixture(instance, [{ name: 'get_one' }]);
  const waiting = Array.from({ length: 40 }, () => stuck.call('create_one'));
  await expect.poll(() => stuck.server.received('tools/call').length, { timeout: 10_000 }).toBe(40);
  expect((await fine.call('get_one')).status).toBe(200);
  expect((await stuck.executions()).map(({ status }) => status)).toEqual(Array(40).fill('unknown'));
  open();
  await Promise.all(waiting);
  expect((await stuck.executions()).map(({ status }) => status)).toEqual(Array(40).fill('ok'));
});

test.each(['application/json', 'text/event-stream'])(
  'an endless %s reply is cut off at the limit, and the next call works',
  async (type) => {
    const { server, call } = await addFixture(instance, [{ name: 'get_endless' }, { name: 'get_one' }]);
    const hungUp = gate();
    server.intercept(({ message }, response) => {
      if (message?.params?.name !== 'get_endless') return false;
      const pour = () => void response.write(Buffer.alloc(1 << 20, 'a'));
      response
        .writeHead(200, { 'content-type': type })
        .on('drain', pour)
        .on('close', hungUp.open)
        .write('data: ');
      pour();
      return true;
    });
    expect((await call('get_endless')).body.message).toMatch(/over the limit of 16 MB/);
    await hungUp.opened;
    expect((await call('get_one')).status).toBe(200);
  },
);

test('a result that does not match its output schema is passed on with a note', async () => {
  const outputSchema = { type: 'object', properties: { total: { type: 'number' } } };
  const run = () => ({
    content: [{ type: 'text', text: 'The ledger is closed.' }],
    structuredContent: { total: 'n/a' },
  });
  const { server, call } = await addFixture(instance, [{ name: 'get_total', outputSchema, run }]);
  const { modelText } = (await call('get_total')).body;
  expect(modelText).toContain('The ledger is closed.');
  expect(modelText).toMatch(/schema/);
  expect(server.received('tools/call')).toHaveLength(1);
});
