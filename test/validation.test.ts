import type { RequestListener } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { describe, expect, test } from 'vitest';
import { loopbackCertificate } from './support/certificate';
import { listenOnLoopback } from './support/loopback';
import { startMcpServer } from './support/mcp-servers';
import { eventsIn } from './support/rest-client';
import { addFixture, closedAfterTest, sharedInstance } from './support/suite';

const instance = sharedInstance({ PATCHBAY_INTERNAL_CIDRS: '127.0.0.1' });

const serving = async (listener: RequestListener) => closedAfterTest(await listenOnLoopback(listener)).origin;
const answering = (status: number, type: string, body: string) => () =>
  serving((_request, response) => response.writeHead(status, { 'content-type': type }).end(body));
const count = async (path: string) => (await instance.api.get(path)).body.count;

async function deadPort() {
  const listener = await listenOnLoopback(() => {});
  await listener.close();
  return listener.origin;
}

const badCertificate = async () =>
  closedAfterTest(await listenOnLoopback(createTlsServer(await loopbackCertificate()), 'https')).origin;

const FAULTS: [string, () => Promise<string>, string, string, RegExp][] = [
  [
    'a host with no address',
    async () => 'https://nowhere.example',
    'CONNECTION_FAILED',
    'resolve',
    /DNS has no address for nowhere\.example/,
  ],
  ['a dead host', deadPort, 'CONNECTION_FAILED', 'tls', /refused the connection/],
  ['a bad certificate', badCertificate, 'CONNECTION_FAILED', 'tls', /TLS.*certificate is self-signed/],
  [
    'https on a plain port',
    async () => (await serving(() => {})).replace('http', 'https'),
    'CONNECTION_FAILED',
    'tls',
    /does not speak TLS/,
  ],
  [
    'a 500',
    answering(500, 'text/plain', 'out of order'),
    'CONNECTION_FAILED',
    'protocol',
    /HTTP 500 .*It said: out of order/,
  ],
  [
    'a 404',
    answering(404, 'text/html', '<h1>No</h1>'),
    'CONNECTION_FAILED',
    'protocol',
    /HTTP 404 .*Check the URL's path[^<]*$/,
  ],
  ['a 401', answering(401, 'text/plain', ''), 'CONNECTION_FAILED', 'auth', /HTTP 401 .*credentials/],
  [
    'an HTML page',
    answering(200, 'text/html', '<h1>Welcome</h1>'),
    'CONNECTION_FAILED',
    'protocol',
    /an HTML page/,
  ],
  [
    'other JSON',
    answering(200, 'application/json', '{"hello":1}'),
    'CONNECTION_FAILED',
    'protocol',
    /not MCP/,
  ],
  ['a hang', () => serving(() => {}), 'CONNECTION_FAILED', 'protocol', /did not answer within 1 s/],
  [
    'an internal address',
    async () => 'https://127.0.0.2',
    'URL_NOT_ALLOWED',
    'resolve',
    /internal address.*PATCHBAY_INTERNAL_CIDRS/,
  ],
];

describe.each(['/mcp', '/sse'])('at %s', (path) => {
  test.each(FAULTS)(
    '%s has its own message, and saves nothing',
    async (_name, start, code, step, message) => {
      const before = [await count('/tools'), await count('/audit-events')];
      const mcpUrl = `${await start()}${path}?key=url-secret`;
      const { status, body, text } = await instance.api.post('/tools', {
        displayName: 'Broken',
        mcpUrl,
        timeoutSeconds: 1,
      });
      expect({ status, ...body }).toMatchObject({
        status: 400,
        code,
        message: expect.stringMatching(message),
        data: { step },
      });
      expect(text).not.toContain('url-secret');
      expect([await count('/tools'), await count('/audit-events')]).toEqual(before);
    },
  );
});

test('the steps stream as they happen, and leave no session open', async () => {
  const server = closedAfterTest(await startMcpServer([{ name: 'get_one' }, { name: 'delete_one' }]));
  const events = eventsIn((await instance.api.post('/tools/validate', { mcpUrl: server.url })).text);
  expect(events.filter(({ state }) => state !== 'running')).toEqual([
    { step: 'resolve', state: 'passed', detail: '127.0.0.1' },
    { step: 'tls', state: 'skipped' },
    { step: 'protocol', state: 'passed', detail: '2025-11-25', serverName: 'fixture' },
    { step: 'auth', state: 'passed' },
    { step: 'catalog', state: 'passed', serverToolCount: 2, destructiveCount: 1 },
  ]);
  await expect.poll(() => server.sessions.size).toBe(0);
});

test('an error that echoes a header does not repeat it', async () => {
  const origin = await serving((request, response) =>
    response.writeHead(403).end(`bad ${request.headers.authorization!.slice(7)}`),
  );
  const { body } = await instance.api.post('/tools', {
    displayName: 'Echo',
    mcpUrl: origin,
    rawMcpHeader: { Authorization: 'Bearer top-secret' },
  });
  expect(body.message).toMatch(/It said: bad \[redacted\]$/);
  expect(body.data.fields).toHaveProperty('rawMcpHeader');
});

test('a server that publishes OAuth metadata is saved as awaiting authorization, and fills its allowlist later', async () => {
  const server = closedAfterTest(await startMcpServer([{ name: 'get_one' }, { name: 'delete_one' }]));
  server.intercept(({ path, headers }, response) => {
    if (path.startsWith('/.well-known/oauth-protected-resource'))
      return response.end(JSON.stringify({ resource: server.url }));
    return !headers.authorization && response.writeHead(401).end();
  });
  const tool = await instance.api.create('/tools', { displayName: 'Guarded', mcpUrl: server.url });
  expect(tool).toMatchObject({ status: 'needs_authorization', mcpAllowedTools: [] });
  const { body } = await instance.api.patch(`/tools/${tool.id}`, {
    rawMcpHeader: { Authorization: 'Bearer token' },
  });
  expect(body).toMatchObject({ status: 'connected', mcpAllowedTools: ['get_one'], lastError: null });
});

test('a failed change keeps the whole tool as it was', async () => {
  const { tool, path } = await addFixture(instance, [{ name: 'get_one' }]);
  expect((await instance.api.patch(path, { displayName: 'Moved', mcpUrl: await deadPort() })).status).toBe(
    400,
  );
  expect((await instance.api.get(path)).body).toEqual(tool);
});

test('renaming, narrowing and switching off need no connection, but enabling does', async () => {
  const { server, tool, path } = await addFixture(instance, [{ name: 'get_one' }, { name: 'get_two' }], {
    rawMcpHeader: { 'X-Key': 'secret' },
  });
  await server.close();
  expect((await instance.api.patch(path, { ...tool, displayName: 'Renamed' })).body.displayName).toBe(
    'Renamed',
  );
  expect((await instance.api.patch(path, { mcpAllowedTools: ['get_one'] })).body.enabledCount).toBe(1);
  expect((await instance.api.patch(path, { mcpAllowedTools: ['get_two'] })).body.code).toBe(
    'CONNECTION_FAILED',
  );
  expect((await instance.api.patch(path, { isActive: false })).body).toMatchObject({
    status: 'inactive',
    mcpAllowedTools: ['get_one'],
  });
});

test('an mcp.json gives a result per server, and importing it again adds nothing', async () => {
  const server = closedAfterTest(await startMcpServer([{ name: 'get_one' }]));
  const mcpServers = {
    good: { url: server.url },
    local: { command: 'node' },
    dead: { url: await deadPort() },
  };
  const importIt = async () =>
    (await instance.api.create('/tools/import', { config: JSON.stringify({ mcpServers }) })).results;
  expect(await importIt()).toMatchObject([
    { name: 'good', status: 'created' },
    { name: 'local', status: 'skipped', reason: expect.stringMatching(/command/) },
    { name: 'dead', status: 'failed', reason: expect.stringMatching(/refused/) },
  ]);
  expect((await importIt())[0].status).toBe('skipped');
});
