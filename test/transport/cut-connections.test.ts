import type { ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { expect, test } from 'vitest';
import { listenOnLoopback } from '../support/loopback';
import { startMcpServer } from '../support/mcp-servers';
import { closedAfterTest, gate, sharedInstance } from '../support/suite';
import { AS_EVENTS, AS_JSON, rpcReply, textResult } from '../support/wire';

const instance = sharedInstance();
const WAVE = 50;
const WRITES = 4 * WAVE;

/** What the server sends of its reply before the cut, once the server tool has run. */
const AFTER_RUNNING: Record<string, (reply: string) => string> = {
  'before the reply': () => '',
  'inside the headers of the reply': () => 'HTTP/1.1 200 OK\r\ncontent-type: appli',
  'inside a JSON reply': (reply) =>
    `HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length: ${reply.length}\r\n\r\n${reply.slice(0, 30)}`,
  'inside an event': (reply) =>
    `HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\ntransfer-encoding: chunked\r\n\r\n24\r\ndata: ${reply.slice(0, 30)}\r\n`,
};
const STAGES = [
  'before sending',
  'inside the request',
  'when a kept one has gone stale',
  ...Object.keys(AFTER_RUNNING),
];

/** A server that counts what it runs, and cuts as many connections at this stage as it is told to. */
async function startCuttingServer(stage: string) {
  const mcp = closedAfterTest(await startMcpServer([{ name: 'create_invoice' }, { name: 'get_invoice' }]));
  const sockets = new Set<Socket>();
  const stale = new Set<Socket>();
  const state = { runs: [] as string[], cuts: 0, cutsLeft: 0, held: [] as unknown[], hold: gate() };
  const isDue = (now: string) => now === stage && state.cutsLeft > 0;
  function cut(socket: Socket, lastWords = '') {
    state.cutsLeft--;
    // Half end in order, and half with a reset.
    const isOrderly = state.cuts++ % 2 === 0;
    socket.write(lastWords, () => (isOrderly ? socket.destroy() : socket.resetAndDestroy()));
    return true;
  }

  async function run({ id, params }: any, response: ServerResponse) {
    const { key } = params.arguments;
    const reply = rpcReply(id, textResult(key));
    if (key === 'held') {
      state.held.push(id);
      await state.hold.opened;
    } else state.runs.push(key);
    if (AFTER_RUNNING[stage] && isDue(stage)) return cut(response.socket!, AFTER_RUNNING[stage](reply));
    return id % 2
      ? response.writeHead(200, AS_JSON).end(reply)
      : response.writeHead(200, AS_EVENTS).end(`data: ${reply}\n\n`);
  }
  mcp.intercept(({ message, httpMethod }, response) =>
    httpMethod === 'GET'
      ? response.writeHead(405).end()
      : message?.method === 'tools/call' && run(message, response),
  );

  const { server, origin } = closedAfterTest(
    await listenOnLoopback((request, response) => {
      const { socket } = request;
      if (stale.delete(socket) || isDue('inside the request')) cut(socket);
      else mcp.handler(request, response);
    }),
  );
  server.keepAliveTimeout = 60_000;
  server.on('connection', (socket: Socket) => {
    sockets.add(socket.on('close', () => sockets.delete(socket)));
    if (isDue('before sending')) cut(socket.pause());
  });

  const { id } = await instance.api.create('/tools', { displayName: 'Invoices', mcpUrl: origin });
  const padding = stage === 'inside the request' ? 'x'.repeat(100_000) : '';
  const call = (name: string, key: string) =>
    instance.api.post(`/tools/${id}/call`, { name, arguments: { key, padding } });

  /** Makes these calls at once, each into a cut. */
  async function wave(name: string, keys: string[]) {
    await call('get_invoice', 'warm');
    if (stage === 'when a kept one has gone stale') {
      Object.assign(state, { held: [], hold: gate() });
      const holding = keys.map(() => call('get_invoice', 'held'));
      await expect.poll(() => state.held.length, { timeout: 20_000 }).toBe(keys.length);
      state.hold.open();
      await Promise.all(holding);
      for (const socket of sockets) stale.add(socket);
    }
    if (stage === 'before sending') server.closeAllConnections();
    state.cutsLeft = keys.length;
    const answers = await Promise.all(keys.map((key) => call(name, key)));
    state.cutsLeft = 0;
    stale.clear();
    return answers;
  }
  return { toolId: id as string, state, call, wave };
}

const keysOf = (prefix: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${prefix} ${index}`);

test.each(STAGES)(
  `with the connection cut %s, ${WRITES} writes run at most once each, and reads recover`,
  async (stage) => {
    const { toolId, state, call, wave } = await startCuttingServer(stage);
    const answers = new Map<string, { status: number; body: any }>();
    while (answers.size < WRITES) {
      const keys = keysOf(`write ${answers.size}`, WAVE);
      for (const [index, answer] of (await wave('create_invoice', keys)).entries())
        answers.set(keys[index]!, answer);
    }
    const reads = keysOf('read', 3);
    const cutsOfWrites = state.cuts;
    expect((await wave('get_invoice', reads)).map(({ body }) => body.modelText)).toEqual(reads);
    expect((await call('create_invoice', 'later')).body.modelText).toBe('later');
    expect(cutsOfWrites).toBeGreaterThan(WRITES / 2);
    expect(state.cuts).toBeGreaterThan(cutsOfWrites);

    const written = state.runs.filter((key) => key.startsWith('write'));
    expect(written).toEqual([...new Set(written)]);
    expect(written.length).toBeGreaterThanOrEqual(AFTER_RUNNING[stage] ? WRITES : 0);

    // Only what provably did not run may be called a failure.
    const exported = await instance.api.get(`/executions/export?format=jsonl&toolId=${toolId}`);
    const rows = exported.text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const logged = new Map(rows.map(({ id, status }) => [id, status]));
    expect(rows.filter(({ serverToolName }) => serverToolName === 'create_invoice')).toHaveLength(WRITES + 1);
    for (const [key, { status, body }] of answers) {
      const told = status === 200 ? 'ok' : /may have run/.test(body.message) ? 'unknown' : 'failed';
      expect(logged.get(body.executionId ?? body.data.executionId)).toBe(told);
      expect(told).toBeOneOf(written.includes(key) ? ['ok', 'unknown'] : ['failed', 'unknown']);
    }
  },
  120_000,
);

test('a write to a server that is down is a plain failure, and runs once when it is back', async () => {
  const mcp = closedAfterTest(await startMcpServer([{ name: 'create_invoice' }]));
  mcp.intercept(({ httpMethod }, response) => {
    response.setHeader('connection', 'close');
    return httpMethod === 'GET' && response.writeHead(405).end();
  });
  const { server, origin, port } = closedAfterTest(
    await listenOnLoopback((request, response) => mcp.handler(request, response)),
  );
  const { id } = await instance.api.create('/tools', { displayName: 'Invoices', mcpUrl: origin });
  const call = () => instance.api.post(`/tools/${id}/call`, { name: 'create_invoice' });
  await call();

  await new Promise((closed) => server.close(closed));
  const { body } = await call();
  expect(body.message).toMatch(/refused the connection/);
  expect((await instance.api.get(`/executions/${body.data.executionId}`)).body.status).toBe('failed');

  await new Promise<void>((listening) => server.listen(port, '127.0.0.1', listening));
  expect((await call()).status).toBe(200);
  expect(mcp.received('tools/call')).toHaveLength(2);
});
