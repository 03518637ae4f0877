import { writeFileSync } from 'node:fs';
import { createServer as createTlsServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { loopbackCertificate, type KeyPair } from '../support/certificate';
import { startInstallation } from '../support/installation';
import { listenOnLoopback } from '../support/loopback';
import { startMcpServer } from '../support/mcp-servers';
import { openCallback } from '../support/oauth-server';
import { scratchDirectory } from '../support/scratch';
import { closedAfterTest } from '../support/suite';
import { AS_JSON } from '../support/wire';

/** Tunnels to 127.0.0.1 only. A server can tell its connections by their ports. */
async function startProxy() {
  const { server, port } = closedAfterTest(await listenOnLoopback(() => {}));
  const asked: string[] = [];
  const ports = new Set<number | undefined>();
  server.on('connect', ({ url = '', headers }, client) => {
    asked.push(url);
    const [host, target] = url.split(':');
    if (host !== '127.0.0.1' || headers['proxy-authorization'] !== `Basic ${btoa('gate:p@ss')}`)
      return void client.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    const onward = connect(Number(target), host, () => {
      ports.add(onward.localPort);
      client.write('HTTP/1.1 200 Connection established\r\n\r\n');
    });
    pipeline(client, onward, client, () => {});
  });
  return { url: `http://gate:p%40ss@127.0.0.1:${port}`, asked, ports };
}

/** An MCP server over TLS that is its own OAuth provider. */
async function startProtected(hostname: string, certificate: KeyPair) {
  const mcp = closedAfterTest(await startMcpServer([{ name: 'get_one' }]));
  const visits: { path: string; port: number | undefined }[] = [];
  const tls = createTlsServer(certificate, (request, response) => {
    const path = request.url!;
    visits.push({ path, port: request.socket.remotePort });
    if (documents[path])
      response.writeHead(path === '/register' ? 201 : 200, AS_JSON).end(JSON.stringify(documents[path]));
    else if (path !== '/mcp') response.writeHead(404).end();
    else if (request.headers.authorization === 'Bearer the-token') mcp.handler(request, response);
    else response.writeHead(401).end();
  });
  const origin = `https://${hostname}:${closedAfterTest(await listenOnLoopback(tls)).port}`;
  const documents: Record<string, object> = {
    '/.well-known/oauth-protected-resource/mcp': {
      resource: `${origin}/mcp`,
      authorization_servers: [origin],
    },
    '/.well-known/oauth-authorization-server': {
      issuer: origin,
      authorization_endpoint: `${origin}/authorize`,
      token_endpoint: `${origin}/token`,
      registration_endpoint: `${origin}/register`,
      response_types_supported: ['code'],
      code_challenge_methods_supported: ['S256'],
    },
    '/register': { client_id: 'c-9' },
    '/token': { access_token: 'the-token', token_type: 'Bearer' },
  };
  return { mcpUrl: `${origin}/mcp`, visits, paths: [...Object.keys(documents), '/mcp'] };
}

test('MCP and OAuth go through HTTPS_PROXY, except to a host in NO_PROXY, and the guard holds for both', async () => {
  const scratch = scratchDirectory();
  onTestFinished(scratch.remove);
  const certificate = await loopbackCertificate();
  writeFileSync(join(scratch.path, 'trusted.pem'), certificate.cert);
  const proxy = await startProxy();
  const { api } = closedAfterTest(
    await startInstallation({
      HTTPS_PROXY: proxy.url,
      NO_PROXY: 'localhost, 127.0.0.3',
      NODE_EXTRA_CA_CERTS: join(scratch.path, 'trusted.pem'),
    }),
  );

  for (const [hostname, isProxied] of [
    ['localhost', false],
    ['127.0.0.1', true],
  ] as const) {
    const { mcpUrl, visits, paths } = await startProtected(hostname, certificate);
    const { id } = await api.create('/tools', { displayName: hostname, mcpUrl });
    const asked = new URL((await api.create(`/tools/${id}/authorize`, {})).url).searchParams;
    const { body } = await openCallback(`${asked.get('redirect_uri')}?code=1&state=${asked.get('state')}`);
    if (body.code) await api.create(`/tools/${id}/authorize/confirm`, { code: body.code });

    expect((await api.post(`/tools/${id}/call`, { name: 'get_one' })).body).toMatchObject({
      modelText: '{}',
    });
    expect(visits.map(({ path }) => path)).toEqual(expect.arrayContaining(paths));
    expect(visits.filter(({ port }) => proxy.ports.has(port) !== isProxied)).toEqual([]);
  }

  for (const mcpUrl of ['https://127.0.0.2/mcp', 'https://127.0.0.3/mcp'])
    expect((await api.post('/tools', { displayName: 'Internal', mcpUrl })).body.code).toBe('URL_NOT_ALLOWED');
  expect(proxy.asked.filter((target) => !target.startsWith('127.0.0.1:'))).toEqual([]);
}, 120_000);
