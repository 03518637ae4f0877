import { X509Certificate } from 'node:crypto';
import type { RequestListener } from 'node:http';
import { createServer } from 'node:https';
import type { TLSSocket } from 'node:tls';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { certificateAuthority, loopbackCertificate, type KeyPair } from '../support/certificate';
import { startInstance } from '../support/instance';
import { listenOnLoopback } from '../support/loopback';
import { startMcpServer, type FixtureTool } from '../support/mcp-servers';
import { closedAfterTest, gate, sharedInstance } from '../support/suite';
import { addTeam, trailOf } from './people';

const instance = sharedInstance();
const PATH = '/certificate-exceptions';
const REFUSED = /TLS connection to .* failed/;

afterEach(async () => {
  for (const { id } of (await instance.api.get(PATH)).body.results)
    await instance.api.delete(`${PATH}/${id}`);
});

const hello: RequestListener = (_request, response) =>
  void response.setHeader('connection', 'close').end('hello');

/** Reached as `localhost` at `url`, and as another host at `origin`. */
async function serveTls(pair: KeyPair, handler = hello) {
  const server = createServer(pair, handler);
  const seen = { bytes: 0, resumed: 0 };
  server.on('secureConnection', (socket: TLSSocket) => {
    if (socket.isSessionReused()) seen.resumed++;
    socket.on('data', (chunk: Buffer) => (seen.bytes += chunk.length));
  });
  const listener = closedAfterTest(await listenOnLoopback(server, 'https'));
  return { seen, origin: listener.origin, url: `https://localhost:${listener.port}/mcp`, server };
}

async function serveTlsMcp(tools: FixtureTool[] = [{ name: 'echo' }]) {
  const pair = await loopbackCertificate();
  return { pair, ...(await serveTls(pair, closedAfterTest(await startMcpServer(tools)).handler)) };
}

const except = (trust: string, { cert }: KeyPair, place: object = { hostname: 'localhost' }) =>
  instance.api.create(PATH, { trust, certificate: cert, ...place });
const read = async (url: string, http = instance.runtime.http) => (await http.fetch(url)).text();
const call = (toolId: string, api = instance.api) =>
  api.post(`/tools/${toolId}/call`, { name: 'echo', arguments: {} });

test('a self-signed server is refused until the operator pins it, which is audited and shown on the tool', async () => {
  const { pair, url } = await serveTlsMcp();
  const add = () => instance.api.post('/tools', { displayName: 'Private', mcpUrl: url });
  expect((await add()).body.message).toMatch(/self-signed.*operator add a certificate exception/);

  const exception = await except('pinned', pair, { hostname: ' https://LOCALHOST:1/mcp ' });
  const { fingerprint256: fingerprint } = new X509Certificate(pair.cert);
  expect(exception).toMatchObject({
    hostname: 'localhost',
    subject: 'CN=localhost',
    fingerprint,
    tool: null,
  });
  const tool = (await add()).body;
  expect(tool).toMatchObject({ status: 'connected', hasCertificateException: true });
  expect((await call(tool.id)).status).toBe(200);

  await instance.api.delete(`${PATH}/${exception.id}`);
  expect((await call(tool.id)).body.message).toMatch(REFUSED);
  expect((await instance.api.get(`/tools/${tool.id}`)).body.hasCertificateException).toBe(false);
  const details = { name: 'localhost', trust: 'pinned', fingerprint };
  expect(await trailOf(instance.api, `targetId=${exception.id}`)).toMatchObject([
    { action: 'certificate_exception.deleted', details },
    { action: 'certificate_exception.created', details },
  ]);
});

test('a pin trusts one certificate at one host, and any other gets no byte', async () => {
  const pinned = await loopbackCertificate();
  await except('pinned', pinned);
  const right = await serveTls(pinned);
  await expect(read(right.origin)).rejects.toThrow(/self-signed/);
  expect(right.seen.bytes).toBe(0);
  expect(await read(right.url)).toBe('hello');
  expect(right.seen.bytes).toBeGreaterThan(0);

  const issuedByIt = await loopbackCertificate({ ca: pinned });
  for (const pair of [
    await loopbackCertificate(),
    { ...issuedByIt, cert: `${issuedByIt.cert}\n${pinned.cert}` },
  ]) {
    const wrong = await serveTls(pair);
    await expect(read(wrong.url)).rejects.toThrow(/not the pinned one/);
    expect(wrong.seen.bytes).toBe(0);
  }
});

test('a pin is compared on every connection, though the server would resume its sessions', async () => {
  const pinned = await loopbackCertificate({ hostname: 'appliance.example' });
  await except('pinned', pinned);
  const { url, server, seen } = await serveTls(pinned);
  for (let round = 0; round < 3; round++) expect(await read(url)).toBe('hello');

  server.setSecureContext({ ...(await loopbackCertificate()), ticketKeys: server.getTicketKeys() });
  for (let round = 0; round < 2; round++) await expect(read(url)).rejects.toThrow(/not the pinned one/);
  expect(seen.resumed).toBe(0);
});

test('a pin ends when its certificate expires', async () => {
  const pinned = await loopbackCertificate();
  const { expiresAt } = await except('pinned', pinned);
  const { url } = await serveTls(pinned);
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(expiresAt) });
  onTestFinished(() => void vi.useRealTimers());
  await expect(read(url)).rejects.toThrow(/has expired/);
  vi.useRealTimers();
});

test('an extra CA vouches for valid certificates of its one host, and no session outlives it', async () => {
  const ca = await certificateAuthority('Intermediate', await certificateAuthority('Root'));
  const exception = await except('authority', ca);
  const right = await serveTls(await loopbackCertificate({ ca }));
  for (let round = 0; round < 2; round++) expect(await read(right.url)).toBe('hello');
  expect(right.seen.resumed).toBe(1);
  await expect(read(right.origin)).rejects.toThrow(/does not lead to a trusted authority/);

  for (const [options, message] of [
    [{ ca, hostname: 'other.example' }, /for another host name/],
    [{ ca, expiresAt: new Date('2021-01-01') }, /has expired/],
    [{ ca: await certificateAuthority('Other') }, /trusted authority/],
  ] as const) {
    await expect(read((await serveTls(await loopbackCertificate(options))).url)).rejects.toThrow(message);
  }

  await except('authority', await certificateAuthority('Unrelated'));
  await instance.api.delete(`${PATH}/${exception.id}`);
  await expect(read(right.url)).rejects.toThrow(REFUSED);
});

test("a tool's exception helps no other tool, and does not follow the tool to another host", async () => {
  const { pair, url, origin } = await serveTlsMcp();
  const { api } = await addTeam(instance, 'Customer');
  const forHost = await except('pinned', pair);
  const add = () => api.create('/tools', { displayName: 'Private', mcpUrl: url });
  const [excepted, other] = [await add(), await add()];
  const exception = await except('pinned', pair, { toolId: excepted.id });
  await instance.api.delete(`${PATH}/${forHost.id}`);

  expect(exception).toMatchObject({
    hostname: 'localhost',
    tool: { name: 'Private', organizationName: 'Customer' },
  });
  expect(await trailOf(api, `targetId=${exception.id}`)).toHaveLength(1);
  expect((await call(excepted.id, api)).status).toBe(200);
  expect((await call(other.id, api)).body.message).toMatch(REFUSED);
  await expect(read(url)).rejects.toThrow(REFUSED);
  expect((await api.patch(`/tools/${excepted.id}`, { mcpUrl: `${origin}/mcp` })).body.message).toMatch(
    REFUSED,
  );

  await api.delete(`/tools/${excepted.id}`);
  expect((await instance.api.get(PATH)).body.count).toBe(0);
});

test('deleting an exception breaks off a call that relies on it', async () => {
  const [arrived, released] = [gate(), gate()];
  onTestFinished(released.open);
  const { pair, url } = await serveTlsMcp([
    { name: 'echo', run: () => (arrived.open(), released.opened.then(() => 'late')) },
  ]);
  const exception = await except('pinned', pair);
  const calling = call((await instance.api.create('/tools', { displayName: 'Slow', mcpUrl: url })).id);
  await arrived.opened;
  await instance.api.delete(`${PATH}/${exception.id}`);
  expect((await calling).status).toBe(502);
});

test('what cannot be an exception is refused at its field', async () => {
  const pair = await loopbackCertificate();
  const leaf = await loopbackCertificate({ ca: pair });
  const expired = await loopbackCertificate({ expiresAt: new Date('2021-01-01') });
  const plain = closedAfterTest(await startMcpServer([]));
  const tool = await instance.api.create('/tools', { displayName: 'Plain', mcpUrl: plain.url });
  await except('pinned', pair);
  for (const [change, field, message] of [
    [{}, 'certificate', /exists already/],
    [{ certificate: pair.key }, 'certificate', /private key/],
    [{ certificate: expired.cert }, 'certificate', /expired on 2021-01-01/],
    [{ certificate: leaf.cert, trust: 'authority' }, 'trust', /not a CA's/],
    [{ hostname: '*' }, 'hostname', /wildcard/],
    [{ hostname: undefined }, 'hostname', /Enter one host name/],
    [{ toolId: tool.id }, 'hostname', /not both/],
    [{ hostname: undefined, toolId: tool.id }, 'toolId', /does not use https/],
  ] as const) {
    const { body } = await instance.api.post(PATH, {
      hostname: 'localhost',
      trust: 'pinned',
      certificate: pair.cert,
      ...change,
    });
    expect(body.data.fields).toEqual({ [field]: expect.stringMatching(message) });
  }
});

test('exceptions are in force again after a restart', async () => {
  const pair = await loopbackCertificate();
  const before = closedAfterTest(await startInstance());
  await before.api.create(PATH, { hostname: 'localhost', trust: 'pinned', certificate: pair.cert });
  await before.stop();
  const after = closedAfterTest(await startInstance({ PATCHBAY_DATA_DIR: before.dataDirectory }));
  expect(await read((await serveTls(pair)).url, after.runtime.http)).toBe('hello');
});
