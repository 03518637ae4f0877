import type { RequestListener } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loopbackCertificate } from '@/test/support/certificate';
import { listenOnLoopback } from '@/test/support/loopback';
import { parseNetwork } from './addresses';
import { GuardedHttp } from './client';
import { dialDirectly } from './dial';

const PUBLIC = '93.184.216.34';

/** A guard with a made-up DNS, whose dialer connects to 127.0.0.1 or to nothing. */
function guard(cidrs: string[] = [], dns: Record<string, string[]> = {}) {
  const dialed: string[][] = [];
  const http = new GuardedHttp({
    internalNetworks: cidrs.map((cidr) => parseNetwork(cidr)!),
    resolve: async (hostname) => dns[hostname] ?? [],
    async dial(addresses, port) {
      dialed.push(addresses);
      if (addresses.join() !== '127.0.0.1') throw new Error('not dialed');
      return dialDirectly(addresses, port);
    },
  });
  onTestFinished(() => http.close());
  return { http, dialed };
}

async function serving(...given: Parameters<typeof listenOnLoopback>) {
  const listener = await listenOnLoopback(...given);
  onTestFinished(listener.close);
  return listener;
}

test.each([
  ['https://127.0.0.1/', /internal address.*PATCHBAY_INTERNAL_CIDRS/],
  ['https://2130706433/', /127\.0\.0\.1, an internal/],
  ['https://0x7f.1/', /127\.0\.0\.1, an internal/],
  ['https://[::ffff:10.0.0.1]/', /internal address/],
  ['https://[::1]/', /internal address/],
  ['https://inner.example/', /10\.0\.0\.7, an internal/],
  ['https://link.example/', /link-local/],
  ['https://nowhere.example/', /no address for nowhere\.example/],
  ['http://outer.example/', /not encrypted.*PATCHBAY_INTERNAL_CIDRS/],
  ['https://user:password@outer.example/', /user name or password/],
  ['ftp://outer.example/', /must start with https/],
])('%s is refused before anything is dialed', async (url, message) => {
  const dns = { 'inner.example': ['10.0.0.7'], 'link.example': ['169.254.1.1'], 'outer.example': [PUBLIC] };
  const { http, dialed } = guard(['192.168.0.0/16', '169.254.0.0/16'], dns);
  await expect(http.fetch(url)).rejects.toThrow(message);
  expect(dialed).toEqual([]);
});

test('of a mixed answer from DNS, only the allowed address is dialed', async () => {
  const { http, dialed } = guard([], { 'mixed.example': ['10.0.0.7', PUBLIC] });
  await expect(http.fetch('https://mixed.example/')).rejects.toThrow(/Could not connect/);
  expect(dialed).toEqual([[PUBLIC]]);
});

test('a name that moves to an internal address is refused on its next connection', async () => {
  const { port } = await serving((_request, response) =>
    response.setHeader('connection', 'close').end('hello'),
  );
  const dns = { 'moving.example': ['127.0.0.1'] };
  const { http, dialed } = guard(['127.0.0.1'], dns);
  expect(await (await http.fetch(`http://moving.example:${port}/`)).text()).toBe('hello');
  dns['moving.example'] = ['10.0.0.7'];
  await expect(http.fetch(`http://moving.example:${port}/`)).rejects.toThrow(/10\.0\.0\.7, an internal/);
  expect(dialed).toEqual([['127.0.0.1']]);
});

test('a redirect within the origin keeps method, body and headers', async () => {
  const { origin } = await serving(async (request, response) => {
    if (request.url === '/mcp') response.writeHead(307, { location: '/mcp/' }).end();
    else response.end([request.method, request.url, request.headers['x-key'], await text(request)].join(' '));
  });
  const response = await guard(['127.0.0.1']).http.fetch(`${origin}/mcp`, {
    method: 'POST',
    body: 'hi',
    headers: { 'x-key': 'k' },
  });
  expect(await response.text()).toBe('POST /mcp/ k hi');
});

test('a redirect to another origin is named and not followed, and a loop ends', async () => {
  const other = vi.fn<RequestListener>();
  const elsewhere = await serving(other);
  const { origin } = await serving((request, response) =>
    response
      .writeHead(307, { location: request.url === '/away' ? `${elsewhere.origin}/?token=x` : '/loop' })
      .end(),
  );
  const { http } = guard(['127.0.0.1']);
  await expect(http.fetch(`${origin}/away`)).rejects.toThrow(`another origin, ${elsewhere.origin}.`);
  await expect(http.fetch(`${origin}/loop`)).rejects.toThrow(/more than 5 times/);
  expect(other).not.toHaveBeenCalled();
});

test('the size limit counts bytes after decompression', async () => {
  const { origin } = await serving((request, response) =>
    response
      .setHeader('content-encoding', 'gzip')
      .end(gzipSync(Buffer.alloc(Number(request.url!.slice(1)), 'a'))),
  );
  const { http } = guard(['127.0.0.1']);
  expect(await (await http.fetch(`${origin}/3`)).text()).toBe('aaa');
  await expect((await http.fetch(`${origin}/17000000`)).text()).rejects.toThrow(/over the limit of 16 MB/);
});

test('no variable turns certificate checks off', async () => {
  vi.stubEnv('NODE_TLS_REJECT_UNAUTHORIZED', '0');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { origin } = await serving(createTlsServer(await loopbackCertificate()), 'https');
  await expect(guard(['127.0.0.1']).http.fetch(origin)).rejects.toThrow(/self-signed/);
});

test('the proxy is asked for the checked address, except for hosts in NO_PROXY', async () => {
  const proxy = await serving(() => {});
  const tunnels: string[] = [];
  proxy.server.on('connect', (request, socket) => {
    tunnels.push(`${request.url} ${request.headers['proxy-authorization']}`);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  vi.stubEnv('https_proxy', `http://a:b@127.0.0.1:${proxy.port}`).stubEnv('no_proxy', 'inner.example');
  onTestFinished(() => void vi.unstubAllEnvs());
  const dns = { 'outer.example': [PUBLIC], 'inner.example': ['10.0.0.7'], 'hidden.example': ['192.168.0.1'] };
  const { http, dialed } = guard(['10.0.0.0/8'], dns);

  await expect(http.fetch('https://outer.example/')).rejects.toThrow(
    /proxy in HTTPS_PROXY answered HTTP 403/,
  );
  await expect(http.fetch('https://inner.example/')).rejects.toThrow(/Could not connect/);
  await expect(http.fetch('https://hidden.example/')).rejects.toThrow(/internal address/);
  expect(tunnels).toEqual([`${PUBLIC}:443 Basic YTpi`]);
  expect(dialed).toEqual([['10.0.0.7']]);
});
