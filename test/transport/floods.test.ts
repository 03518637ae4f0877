import type { ServerResponse } from 'node:http';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startInstallation } from '../support/installation';
import { addFixture, gate } from '../support/suite';
import { answering, AS_EVENTS, AS_JSON, pour, rpcReply } from '../support/wire';

const MB = 1024 * 1024;
const AT_ONCE = 4;
let patchbay: Awaited<ReturnType<typeof startInstallation>>;

beforeAll(async () => {
  patchbay = await startInstallation({ NODE_OPTIONS: '--max-old-space-size=512' });
}, 180_000);
afterAll(() => patchbay.close());

/** Runs `flood` while another server is called without a pause. Every one of those calls must work. */
async function besideOtherCalls<Result>(flood: () => Promise<Result>): Promise<Result> {
  const { call } = await addFixture(patchbay, [{ name: 'get_one' }]);
  let isOver = false;
  const flooding = flood().finally(() => (isOver = true));
  do expect((await call('get_one')).status).toBe(200);
  while (!isOver);
  return flooding;
}

const endless = (headers: object, start: string, chunk: string | Buffer) => (response: ServerResponse) => {
  response.writeHead(200, { ...headers }).write(start);
  pour(response, chunk);
};
const letters = Buffer.alloc(MB, 'a');
// Gzip members may follow each other, so this is 4 GB.
const bomb = Buffer.concat(Array(256).fill(gzipSync(Buffer.alloc(16 * MB, ' '))));
const LOG_EVENT = `data: {"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":"${'a'.repeat(4000)}"}}\n\n`;

test.each<[string, (response: ServerResponse) => unknown]>([
  ['an endless JSON text', endless(AS_JSON, '{"result":"', letters)],
  ['an endless line of an event', endless(AS_EVENTS, 'data: ', letters)],
  ['an event of endless lines', endless(AS_EVENTS, '', `data: ${'a'.repeat(100)}\n`.repeat(1000))],
  ['endless events', endless(AS_EVENTS, '', LOG_EVENT.repeat(16))],
  ['endless comments', endless(AS_EVENTS, '', `: ${'a'.repeat(1000)}\n\n`.repeat(64))],
  [
    'a compression bomb',
    (response) => response.writeHead(200, { ...AS_JSON, 'content-encoding': 'gzip' }).end(bomb),
  ],
  [
    'a compression bomb of events',
    (response) => response.writeHead(200, { ...AS_EVENTS, 'content-encoding': 'gzip' }).end(bomb),
  ],
])('%s is refused at the limit, and not asked for again', async (_what, answer) => {
  const { server, call } = await addFixture(patchbay, [{ name: 'get_flood' }]);
  let open = 0;
  server.intercept(
    answering('tools/call', (response) => {
      open++;
      answer(response.on('close', () => open--));
    }),
  );
  const answers = await besideOtherCalls(() =>
    Promise.all(Array.from({ length: AT_ONCE }, () => call('get_flood'))),
  );
  for (const { body } of answers) expect(body.message).toMatch(/over the limit of 16 MB/);
  expect(server.received('tools/call')).toHaveLength(AT_ONCE);
  await expect.poll(() => open, { timeout: 10_000 }).toBe(0);
});

test('replies that fit the limit as text, but not as objects, are refused', async () => {
  const { server, call } = await addFixture(patchbay, [{ name: 'get_flood' }]);
  const rows = `[${'{},'.repeat(5_000_000)}{}]`;
  server.intercept(
    answering('tools/call', (response, { id }) =>
      response
        .writeHead(200, AS_JSON)
        .end(rpcReply(id, { structuredContent: { rows: 0.5 } }).replace('0.5', rows)),
    ),
  );
  const answers = await besideOtherCalls(() =>
    Promise.all(Array.from({ length: AT_ONCE }, () => call('get_flood'))),
  );
  for (const { body } of answers) expect(body.message).toMatch(/over the limit/);
});

test.each([500, 307])('the endless body of a %i is not read to its end', async (status) => {
  const { server, call } = await addFixture(patchbay, [{ name: 'get_flood' }]);
  const hungUp = gate();
  server.intercept(
    answering('tools/call', (response) =>
      pour(response.on('close', hungUp.open).writeHead(status, { location: '/mcp' }), letters),
    ),
  );
  expect((await besideOtherCalls(() => call('get_flood'))).status).toBe(502);
  await hungUp.opened;
});

test('over the SSE transport, an endless event fails its call, and the next call reconnects', async () => {
  const { server, call } = await addFixture(
    patchbay,
    [{ name: 'get_flood' }, { name: 'get_one' }],
    {},
    'sseUrl',
  );
  let stream!: ServerResponse;
  server.intercept(({ httpMethod, message }, response) => {
    if (httpMethod === 'GET') stream = response;
    if (message?.params?.name !== 'get_flood') return false;
    stream.write('data: ');
    pour(stream, letters);
    return response.writeHead(202).end();
  });
  expect((await besideOtherCalls(() => call('get_flood'))).body.message).toMatch(/over the limit of 16 MB/);
  expect((await call('get_one')).status).toBe(200);
});

test('an endless event on the GET stream ends that stream alone', async () => {
  const { server, call } = await addFixture(patchbay, [{ name: 'get_one' }]);
  await expect.poll(() => server.sessions.size, { timeout: 10_000 }).toBe(0);
  const hungUp = gate();
  server.intercept(({ httpMethod }, response) => {
    if (httpMethod === 'GET') endless(AS_EVENTS, 'data: ', letters)(response.on('close', hungUp.open));
    return httpMethod === 'GET';
  });
  await call('get_one');
  await besideOtherCalls(() => hungUp.opened);
  expect((await call('get_one')).status).toBe(200);
});

const pageOf = (count: number, more: object) => (page: number) =>
  Array.from({ length: count }, (_, index) => ({
    name: `get_${page}_${index}`,
    inputSchema: { type: 'object' },
    ...more,
  }));

test.each<[string, (page: number) => object[], RegExp]>([
  ['server tools', pageOf(1000, {}), /limit of 5000 server tools/],
  ['empty pages', () => [], /limit of 500 pages/],
  ['large server tools', pageOf(4, { description: 'a'.repeat(MB) }), /limit of \d+ MB/],
  [
    'large repeats of one server tool',
    () => pageOf(4, { description: 'a'.repeat(MB) })(0),
    /limit of \d+ MB/,
  ],
  [
    'server tools made of empty objects',
    pageOf(1, { _meta: { filler: Array.from({ length: 500_000 }, () => ({})) } }),
    /over the limit/,
  ],
])(
  'an endless list of %s is refused at its limit',
  async (_what, toolsOn, refusal) => {
    const { server, path } = await addFixture(patchbay, [{ name: 'get_one' }]);
    server.intercept(
      answering('tools/list', (response, { id, params }) => {
        const page = Number(params?.cursor ?? 0);
        response
          .writeHead(200, AS_JSON)
          .end(rpcReply(id, { tools: toolsOn(page), nextCursor: `${page + 1}` }));
      }),
    );
    expect((await besideOtherCalls(() => patchbay.api.get(`${path}/server-tools`))).body.message).toMatch(
      refusal,
    );
  },
  60_000,
);

test('schemas that explode when inlined are skipped, and the rest of the server works', async () => {
  const levels = Array.from({ length: 40 }, (_, level) => {
    const next = { $ref: `#/$defs/${level + 1}` };
    return { type: 'object', properties: { left: next, right: next } };
  });
  const inputSchema = {
    type: 'object',
    $ref: '#/$defs/0',
    $defs: { ...Object.fromEntries(levels.entries()), 40: {} },
  };
  const modest = {
    type: 'object',
    properties: { id: { $ref: '#/$defs/Id' } },
    $defs: { Id: { type: 'string' } },
  };
  const bombs = Array.from({ length: 500 }, (_, index) => ({ name: `get_bomb_${index}`, inputSchema }));
  const { call, serverTools } = await addFixture(patchbay, [
    ...bombs,
    { name: 'get_one', inputSchema: modest },
  ]);

  const { get_one, ...skipped } = await besideOtherCalls(serverTools);
  expect(get_one.skippedReason).toBeNull();
  expect(skipped.get_bomb_0.skippedReason).toMatch(/over 1 MB once references are inlined/);
  expect(skipped.get_bomb_499.skippedReason).toMatch(/used up the 8 MB/);
  expect(Object.values(skipped).filter(({ skippedReason }: any) => skippedReason)).toHaveLength(500);
  expect((await call('get_one')).status).toBe(200);
});
