import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { CLIENTS, connect } from './gateway/official-clients';
import { addGateway } from './gateway/world';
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
async function handWritten(tools: object[], pages: Record<string, object> = {}) {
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
      const page: any = method === 'tools/list' && pages[params.cursor ?? 'first'];
      const answer = page?.error ? page : { result: { ...results[method], ...page } };
      response.end(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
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

test.each([
  ['leads to more', { tools: [{ ...ASK, name: 'more' }] }, ['ask', 'more']],
  ['leads back to the start', { nextCursor: '' }, ['ask']],
  ['is then refused', { error: { code: -32_602, message: 'Invalid cursor' } }, ['ask']],
])('an empty cursor that %s loses nothing and warns of nothing', async (_, next, names) => {
  const { path } = await handWritten([ASK], { first: { nextCursor: '' }, '': next });
  expect((await instance.api.get(`${path}/server-tools`)).body).toMatchObject({
    results: names.map((name) => ({ name })),
    warnings: [],
  });
});

test('the gateway lists an output schema that is no object only to a client that can take it', async () => {
  const { path } = await handWritten([{ ...ASK, outputSchema: { type: 'array' } }]);
  const { url, authorization } = await addGateway(instance, [path.split('/').at(-1)!]);
  const schemas: unknown[] = [];
  for (const kind of CLIENTS) {
    const [listed] = await (await connect(kind, url, { headers: { authorization } })).list();
    schemas.push(listed.outputSchema);
  }
  expect(schemas).toEqual([undefined, undefined, { type: 'array' }]);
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
