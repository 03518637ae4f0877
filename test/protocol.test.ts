import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { listenOnLoopback } from './support/loopback';
import { addFixture, closedAfterTest, sharedInstance } from './support/suite';

const instance = sharedInstance();
const ASK = { name: 'ask', inputSchema: { type: 'object' as const } };
const textResult = (value: unknown) => ({
  content: [{ type: 'text' as const, text: JSON.stringify(value) }],
});
const withHeader = (name: string) => ({
  type: 'object',
  properties: { region: { type: 'string', 'x-mcp-header': name } },
});

/** A server of revision 2026-07-28 written by hand, for what the SDK would not send. */
async function handWritten(tools: object[]) {
  const called: unknown[] = [];
  const complete = { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
  const results: Record<string, object> = {
    'server/discover': { ...complete, supportedVersions: ['2026-07-28'], capabilities: { tools: {} } },
    'tools/list': { ...complete, tools },
    'tools/call': textResult('no result type'),
  };
  const { origin } = closedAfterTest(
    await listenOnLoopback(async (request, response) => {
      const { id, method, params } = JSON.parse(await text(request));
      if (method === 'tools/call') called.push([params.name, request.headers['mcp-param-region']]);
      response.writeHead(200, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ jsonrpc: '2.0', id, result: results[method] }));
    }),
  );
  const { id } = await instance.api.create('/tools', {
    displayName: 'By hand',
    mcpUrl: origin,
    mcpAllowedTools: null,
  });
  return { path: `/tools/${id}`, called };
}

test('a result that names no type is complete', async () => {
  const { path } = await handWritten([ASK]);
  const { result } = await instance.api.create(`${path}/call`, { name: 'ask', arguments: {} });
  expect(result).toMatchObject(textResult('no result type'));
});

test('a server tool with a faulty x-mcp-header is skipped alone, and says why', async () => {
  const { path, called } = await handWritten([
    { name: 'get_faulty', inputSchema: withHeader('My Region') },
    { name: 'get_sound', inputSchema: withHeader('Region') },
  ]);
  const { results } = (await instance.api.get(`${path}/server-tools`)).body;
  for (const { name } of results)
    await instance.api.post(`${path}/call`, { name, arguments: { region: 'eu' } });

  expect(results.find(({ name }: any) => name === 'get_faulty').skippedReason).toContain('x-mcp-header');
  expect(called).toEqual([['get_sound', 'eu']]);
});

test('before revision 2026-07-28 a faulty x-mcp-header means nothing', async () => {
  const { call } = await addFixture(instance, [{ name: 'get_one', inputSchema: withHeader('My Region') }]);
  expect((await call('get_one', { region: 'eu' })).status).toBe(200);
});

test('a reply stream that ends early is resumed after its last event, and the call is not sent again', async () => {
  const { server, call } = await addFixture(instance, [{ name: 'get_one' }]);
  server.intercept(({ message, headers }, response) => {
    const stream = (events: string) =>
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events);
    if (message?.method === 'tools/call') return stream('id: first\nretry: 10\ndata: \n\n');
    if (headers['last-event-id'] !== 'first') return false;
    const { id } = server.received('tools/call')[0]!.message;
    return stream(`data: ${JSON.stringify({ jsonrpc: '2.0', id, result: textResult('resumed') })}\n\n`);
  });

  expect((await call('get_one')).body.result).toMatchObject(textResult('resumed'));
  expect(server.received('tools/call')).toHaveLength(1);
});
