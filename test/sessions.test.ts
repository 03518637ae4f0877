import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { SessionPool } from '@/lib/mcp/session-pool';
import { listenOnLoopback } from './support/loopback';
import { startMcpServer } from './support/mcp-servers';
import { addFixture, closedAfterTest, sharedInstance } from './support/suite';

const instance = sharedInstance();
const tools = () => [{ name: 'get_one' }, { name: 'create_one' }];
const json = { 'content-type': 'application/json' };
const reply = (id: unknown, result: object) => JSON.stringify({ jsonrpc: '2.0', id, result });

describe.each(['url', 'sseUrl'] as const)('at the %s', (url) => {
  test('a warm call is one HTTP request', async () => {
    const { server, call } = await addFixture(instance, tools(), {}, url);
    await call('get_one');
    await expect.poll(() => server.sessions.size).toBe(1);
    server.requests.length = 0;
    await Promise.all(Array.from({ length: 20 }, () => call('create_one')));
    expect(
      server.requests.filter(({ httpMethod }) => httpMethod !== 'GET').map(({ message }) => message.method),
    ).toEqual(Array(20).fill('tools/call'));
  });

  test('per_call lists and calls in a session of its own each time, and ends it', async () => {
    const { server, call } = await addFixture(instance, tools(), { sessionMode: 'per_call' }, url);
    server.requests.length = 0;
    await call('get_one');
    await call('get_one');
    expect([server.received('initialize').length, server.received('tools/list').length]).toEqual([2, 2]);
    await expect.poll(() => server.sessions.size).toBe(0);
  });

  test('a session that the server forgot is opened again unnoticed, even for a write', async () => {
    const { server, call, executions } = await addFixture(instance, tools(), {}, url);
    await call('get_one');
    server.sessions.clear();
    expect((await call('create_one')).status).toBe(200);
    expect((await executions())[0]).toMatchObject({ status: 'ok', retryCount: 0 });
  });

  test('deleting a tool ends its sessions', async () => {
    const { server, path, call } = await addFixture(instance, tools(), {}, url);
    await call('get_one');
    await instance.api.delete(path);
    await expect.poll(() => server.sessions.size).toBe(0);
  });

  test('a long integer goes there and back digit for digit', async () => {
    const { server, path } = await addFixture(instance, tools(), {}, url);
    server.intercept(({ message, path: at }, response) => {
      if (message?.method !== 'tools/call') return false;
      const answer = `{"jsonrpc":"2.0","id":${message.id},"result":{"content":[],"structuredContent":{"order":9123456789012345677}}}`;
      const stream = (server.sessions.get(at.split('=')[1]!) as any)?._sseResponse;
      stream?.write(`data: ${answer}\n\n`);
      return response.writeHead(200, json).end(answer);
    });
    const { text, body } = await instance.api.post(
      `${path}/call`,
      '{"name":"get_one","arguments":{"order":9123456789012345677}}',
    );
    expect(server.received('tools/call')[0]!.rawBody).toContain('{"order":9123456789012345677}');
    expect(text).toContain('"structuredContent":{"order":9123456789012345677}');
    expect(body.modelText).toBe('{"order":9123456789012345677}');
    expect(
      (await instance.api.get(`/executions/${body.executionId}`)).text.match(/"order":9123456789012345677/g),
    ).toHaveLength(2);
  });
});

test('a 400 that calls the session unknown is resent once, and any other 400 never', async () => {
  const { server, call } = await addFixture(instance, tools());
  const refuse = (why: string) => {
    server.requests.length = 0;
    server.intercept(
      ({ message }, response) => message?.method === 'tools/call' && response.writeHead(400).end(why),
    );
  };
  refuse('Bad Request: No valid session ID provided');
  expect((await call('create_one')).status).toBe(502);
  expect(server.received('tools/call')).toHaveLength(2);
  refuse('Bad Request: the payload is odd');
  expect((await call('create_one')).body.message).toMatch(/HTTP 400.*the payload is odd/);
  expect(server.received('tools/call')).toHaveLength(1);
});

test.each([400, 404, 406])('a GET stream that gets %i is done without', async (status) => {
  const { server, call } = await addFixture(instance, tools());
  await expect.poll(() => server.sessions.size).toBe(0);
  server.requests.length = 0;
  server.intercept(({ httpMethod }, response) => httpMethod === 'GET' && response.writeHead(status).end());
  for (let round = 0; round < 3; round++) expect((await call('get_one')).status).toBe(200);
  expect(server.requests.filter(({ httpMethod }) => httpMethod === 'GET')).toHaveLength(1);
});

test.each(['2024-11-05', '2025-03-26', '2025-06-18'])(
  'revision %s is negotiated with a server that crashes on the probe',
  async (protocolVersion) => {
    const server = closedAfterTest(await startMcpServer([]));
    server.intercept(({ message }, response) => {
      const results: Record<string, object> = {
        initialize: {
          protocolVersion,
          capabilities: { tools: {} },
          serverInfo: { name: 'old', version: '1' },
        },
        'tools/list': { tools: [{ name: 'get_one', inputSchema: { type: 'object' } }] },
      };
      if (message?.id === undefined) return response.writeHead(message ? 202 : 405).end();
      return results[message.method]
        ? response.writeHead(200, json).end(reply(message.id, results[message.method]!))
        : response.writeHead(500).end();
    });
    expect(
      (await instance.api.create('/tools', { displayName: 'Old', mcpUrl: server.url })).mcpAllowedTools,
    ).toEqual(['get_one']);
    expect(server.received('tools/list')[0]!.headers['mcp-protocol-version']).toBe(protocolVersion);
    expect(server.received('initialize')[0]!.message.params.capabilities.extensions).toHaveProperty([
      'io.modelcontextprotocol/ui',
    ]);
  },
);

test('revision 2026-07-28 is negotiated, and only the first contact probes', async () => {
  const handler = createMcpHandler(
    () => {
      const server = new McpServer({ name: 'modern', version: '1' });
      server.registerTool('get_double', { inputSchema: z.object({ n: z.number() }) }, ({ n }) => ({
        content: [{ type: 'text', text: `${n * 2}` }],
      }));
      return server;
    },
    { legacy: 'reject' },
  );
  const methods: unknown[] = [];
  const handle = toNodeHandler(handler);
  const { origin } = closedAfterTest(
    await listenOnLoopback(
      (request, response) => (methods.push(request.headers['mcp-method']), void handle(request, response)),
    ),
  );
  const tool = await instance.api.create('/tools', {
    displayName: 'Modern',
    mcpUrl: origin,
    sessionMode: 'per_call',
  });
  methods.length = 0;
  for (const n of [1, 2]) {
    expect(
      (await instance.api.create(`/tools/${tool.id}/call`, { name: 'get_double', arguments: { n } }))
        .modelText,
    ).toBe(`${n * 2}`);
  }
  expect(methods).toEqual(['server/discover', 'tools/list', 'tools/call', 'tools/list', 'tools/call']);
});

test('the SSE endpoint is resolved against the stream, and refused on another origin', async () => {
  const server = closedAfterTest(await startMcpServer([]));
  const elsewhere = closedAfterTest(await startMcpServer([]));
  const addWith = (endpoint: string) => {
    server.intercept(({ httpMethod }, response) =>
      httpMethod === 'GET'
        ? (
            response
              .writeHead(200, { 'content-type': 'text/event-stream' })
              .write(`event: endpoint\ndata: ${endpoint}\n\n`),
            true
          )
        : response.writeHead(418).end(),
    );
    return instance.api.post('/tools', { displayName: 'Team', mcpUrl: `${server.origin}/team/sse` });
  };
  await addWith('post?id=7');
  expect(server.received('initialize')[0]!.path).toBe('/team/post?id=7');
  expect((await addWith(`${elsewhere.origin}/post`)).body.message).toMatch(
    new RegExp(`${server.origin} .* ${elsewhere.origin}`),
  );
  expect(elsewhere.requests).toEqual([]);
});

test('an event with no name, CRLF line ends and a split character is read whole', async () => {
  const { server, call } = await addFixture(instance, tools());
  server.intercept(async ({ message }, response) => {
    if (message?.method !== 'tools/call') return false;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const byte of Buffer.from(
      `data: ${reply(message.id, { content: [{ type: 'text', text: '雪' }] })}\r\n\r\n`,
    )) {
      await new Promise((written) => response.write(Buffer.of(byte), () => setImmediate(written)));
    }
    return response.end();
  });
  expect((await call('create_one')).body.modelText).toBe('雪');
});

test('every page of a catalog is followed, and a repeated cursor ends with a warning', async () => {
  const { server, path } = await addFixture(instance, tools());
  const listWith = async (nextOf: (page: number) => string | undefined) => {
    server.intercept(({ message }, response) => {
      if (message?.method !== 'tools/list') return false;
      const page = Number(message.params.cursor ?? 0);
      const names = Array.from({ length: page === 2 ? 3 : 20 }, (_, index) => `get_${page}_${index}`);
      const result = {
        tools: names.map((name) => ({ name, inputSchema: { type: 'object' } })),
        nextCursor: nextOf(page),
      };
      return response.writeHead(200, json).end(reply(message.id, result));
    });
    return (await instance.api.get(`${path}/server-tools`)).body;
  };
  const whole = await listWith((page) => (page < 2 ? `${page + 1}` : undefined));
  expect([whole.results.length, whole.warnings]).toEqual([43, []]);
  const looping = await listWith(() => '1');
  expect([looping.results.length, looping.warnings]).toEqual([
    40,
    [expect.stringMatching(/repeated a page cursor/)],
  ]);
  expect((await listWith((page) => `${page + 1}`)).message).toMatch(/limit of 5000 server tools/);
});

test('sessions are bounded, idle ones are ended at the server, and a hanging DELETE blocks nothing', async () => {
  const server = closedAfterTest(await startMcpServer(tools()));
  const pool = new SessionPool({ maxSessions: 5, idleMs: 300 });
  const use = async (key: string) => {
    const lease = pool.lease({
      http: instance.runtime.http,
      serverId: 'one',
      key,
      options: { url: new URL(server.url), headers: {}, timeoutMs: 10_000 },
    });
    await (await lease.session).listPage(undefined);
    lease.release();
  };
  await Promise.all(Array.from({ length: 30 }, (_, chat) => use(`chat ${chat}`)));
  await expect.poll(() => server.sessions.size, { timeout: 10_000 }).toBe(0);
  expect(server.requests.filter(({ httpMethod }) => httpMethod === 'DELETE')).toHaveLength(30);

  server.intercept(({ httpMethod }) => httpMethod === 'DELETE');
  for (let chat = 0; chat < 8; chat++) await use(`later ${chat}`);
  await pool.close();
});

test('null for an absent field costs neither a result nor a server tool, and null in data stays', async () => {
  const nullable = {
    name: 'create_one',
    annotations: { title: null },
    inputSchema: { type: 'object', required: null },
  };
  const { server, call } = await addFixture(instance, [nullable]);
  const result = {
    content: [{ type: 'text', text: 'Made', annotations: null }],
    structuredContent: { title: null },
    isError: null,
    _meta: null,
  };
  server.intercept(
    ({ message }, response) =>
      message?.method === 'tools/call' && response.writeHead(200, json).end(reply(message.id, result)),
  );
  expect((await call('create_one')).body.result).toEqual({
    content: [{ type: 'text', text: 'Made' }],
    structuredContent: { title: null },
  });
});
