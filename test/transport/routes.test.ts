import type { ServerResponse } from 'node:http';
import { describe, expect, test } from 'vitest';
import { startInstance } from '../support/instance';
import { startMcpServer } from '../support/mcp-servers';
import { addFixture, closedAfterTest, sharedInstance } from '../support/suite';
import { answering, AS_EVENTS, AS_JSON } from '../support/wire';

const instance = sharedInstance();
const tools = () => [{ name: 'get_one' }, { name: 'create_one' }];
const keyed = { rawMcpHeader: { 'X-Key': 'secret-value' } };

describe('a redirect', () => {
  test.each([301, 307, 308])('%i within the origin keeps method, body and headers', async (status) => {
    const { server, call } = await addFixture(instance, tools(), keyed);
    server.intercept(
      ({ path }, response) =>
        path === '/mcp' && response.writeHead(status, { location: 'mcp/' }).end('Moved'),
    );
    expect((await call('create_one', { city: '雪' })).body.modelText).toBe('{"city":"雪"}');
    expect(server.received('tools/call').filter(({ path }) => path === '/mcp/')).toMatchObject([
      { httpMethod: 'POST', headers: { 'x-key': 'secret-value' } },
    ]);
  });

  test.each([301, 302, 303, 307, 308])(
    '%i to another origin is named, and nothing goes there',
    async (status) => {
      const elsewhere = closedAfterTest(await startMcpServer(tools()));
      const { server, call } = await addFixture(instance, tools(), keyed);
      server.intercept((_seen, response) =>
        response.writeHead(status, { location: `${elsewhere.url}?token=abc` }).end(),
      );
      const added = await instance.api.post('/tools', { displayName: 'Moved', mcpUrl: server.url, ...keyed });
      for (const { body } of [await call('create_one'), added]) {
        expect(body.message).toContain(elsewhere.origin);
        expect(body.message).not.toContain('token=abc');
      }
      expect(elsewhere.requests).toEqual([]);
    },
  );

  test('in a circle ends after five hops', async () => {
    const { server, call } = await addFixture(instance, tools());
    server.intercept(
      answering('tools/call', (response) => response.writeHead(307, { location: '/mcp' }).end()),
    );
    expect((await call('get_one')).body.message).toMatch(/redirects more than 5 times/);
    expect(server.received('tools/call')).toHaveLength(6);
  });
});

test.each<[string, (response: ServerResponse) => unknown]>([
  ...[400, 401, 404, 405, 406, 409, 500].map((status): [string, (response: ServerResponse) => unknown] => [
    `gets ${status}`,
    (response) => response.writeHead(status).end(),
  ]),
  [
    'gets a page',
    (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Hello</h1>'),
  ],
  ['gets JSON', (response) => response.writeHead(200, AS_JSON).end('{"status":"ok"}')],
  ['is never answered', () => true],
])('when the optional GET stream %s, POST alone does, and the server is connected', async (_what, answer) => {
  const server = closedAfterTest(await startMcpServer(tools()));
  server.intercept(
    ({ httpMethod, path }, response) => httpMethod === 'GET' && path === '/mcp' && answer(response),
  );
  const { id } = await instance.api.create('/tools', { displayName: 'Plain', mcpUrl: server.url });
  for (let round = 0; round < 5; round++)
    expect((await instance.api.post(`/tools/${id}/call`, { name: 'create_one' })).status).toBe(200);
  expect((await instance.api.get(`/tools/${id}`)).body.status).toBe('connected');
  expect(server.received('initialize')).toHaveLength(2);
  expect(server.requests.filter(({ httpMethod }) => httpMethod === 'GET').length).toBeLessThanOrEqual(2);
});

test.each([
  [404, ''],
  [400, 'Unknown session s-41'],
  [
    400,
    '{"jsonrpc":"2.0","id":null,"error":{"code":-32000,"message":"Bad Request: Server not initialized"}}',
  ],
])(
  'after a restart, %i %s leads to one new session, and each write is resent once',
  async (status, words) => {
    let runs = 0;
    const { server, call } = await addFixture(instance, [{ name: 'create_one', run: () => `${++runs}` }]);
    await call('create_one');
    const old = server.received('tools/call')[0]!.headers['mcp-session-id'];
    server.requests.length = 0;
    server.intercept(
      ({ headers }, response) => headers['mcp-session-id'] === old && response.writeHead(status).end(words),
    );

    const answers = await Promise.all(Array.from({ length: 10 }, () => call('create_one')));
    expect(answers.map((answer) => answer.status)).toEqual(Array(10).fill(200));
    expect(runs).toBe(11);
    expect(server.received('initialize').map(({ headers }) => headers['mcp-session-id'])).toEqual([
      undefined,
    ]);
  },
);

test.each(['post?id=7', '/team/post?id=7', '{origin}/team/post?id=7'])(
  'the SSE endpoint %s is the same place',
  async (endpoint) => {
    const server = closedAfterTest(await startMcpServer([]));
    server.intercept(({ httpMethod }, response) => {
      if (httpMethod !== 'GET') return response.writeHead(418).end();
      response
        .writeHead(200, AS_EVENTS)
        .write(
          `: hello\r\n\r\nevent: endpoint\r\ndata: ${endpoint.replace('{origin}', server.origin)}\r\n\r\n`,
        );
      return true;
    });
    await instance.api.post('/tools', { displayName: 'Team', mcpUrl: `${server.origin}/team/sse` });
    expect(server.received('initialize').map(({ path }) => path)).toEqual(['/team/post?id=7']);
  },
);

describe.each(['url', 'sseUrl'] as const)('at the %s', (url) => {
  test('no session stays open after thirty connection tests, calls and failures', async () => {
    const failing = { name: 'get_broken', run: () => Promise.reject(new Error('It broke')) };
    const { server, call } = await addFixture(
      instance,
      [...tools(), failing],
      { sessionMode: 'per_call' },
      url,
    );
    const round = () => [
      call('get_one'),
      call('get_broken'),
      instance.api.post('/tools/validate', { mcpUrl: server[url] }),
    ];
    await Promise.all(Array.from({ length: 10 }, round).flat());
    expect(server.received('initialize')).toHaveLength(31);
    await expect.poll(() => server.sessions.size, { timeout: 10_000 }).toBe(0);
  });
});

test.each<[string, (response: ServerResponse) => unknown]>([
  ['is refused', (response) => response.writeHead(405).end()],
  ['hangs', () => true],
])('a DELETE that %s blocks no call and no stop, and the stream is closed anyway', async (_what, answer) => {
  const own = closedAfterTest(await startInstance());
  const { server, call } = await addFixture(own, tools(), { sessionMode: 'per_call' });
  let streams = 0;
  server.intercept(({ httpMethod }, response) => {
    if (httpMethod === 'GET' && !response.destroyed) {
      streams++;
      response.on('close', () => streams--);
    }
    return httpMethod === 'DELETE' && answer(response);
  });
  for (let round = 0; round < 5; round++) expect((await call('get_one')).status).toBe(200);
  await expect.poll(() => streams, { timeout: 10_000 }).toBe(0);
  await call('get_one');
  await own.stop();
});
