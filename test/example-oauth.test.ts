import { expect, test, vi, onTestFinished } from 'vitest';
import { startInstance, type Instance } from './support/instance';
import { closedAfterTest, sharedInstance } from './support/suite';

const DEFAULTS = { PATCHBAY_INTERNAL_CIDRS: undefined };
const instance = sharedInstance(DEFAULTS);

async function addExample({ api }: Pick<Instance, 'api'>) {
  const added = await api.create('/tools/example', { mode: 'oauth' });
  const [a, b] = (await api.get('/contacts?sort=name&order=asc')).body.results.map(({ id }: any) => id);
  const path = `/tools/${added.toolId}`;
  const link = async (contactId: string) =>
    new URL((await api.create(`${path}/authorize`, { contactId })).url);

  return {
    added,
    a,
    b,
    link,
    async connect(contactId: string, customer: string) {
      const decided = await decide(await link(contactId), { customer, decision: 'allow' });
      const callback = await fetch(decided.headers.get('location')!, {
        headers: { accept: 'application/json' },
      });
      await api.create(`${path}/authorize/confirm`, { contactId, code: (await callback.json()).code });
    },
    lookUp: async (contactId: string, order_id: string) =>
      (await api.post(`${path}/call`, { name: 'get_order_status', arguments: { order_id }, contactId })).body,
  };
}

const decide = (link: URL, form: Record<string, string>, origin = link.origin) =>
  fetch(link, { method: 'POST', redirect: 'manual', headers: { origin }, body: new URLSearchParams(form) });
const order = (order_id: string) => ({ result: { structuredContent: { order_id } } });
const MUST_CONNECT = { code: 'AUTHORIZATION_REQUIRED' };

test('adding it again finds what is there, and leaves the plain example apart', async () => {
  const { api } = await instance.addOrganization();
  const { added, a } = await addExample({ api });
  const plain = await api.create('/tools/example');

  expect(await api.create('/tools/example', { mode: 'oauth' })).toEqual({ ...added, contactId: a });
  expect(plain.contactId).toBeNull();
  expect((await api.get('/tools?order=asc')).body.results).toMatchObject([
    { id: added.toolId, isExample: true, authSubject: 'contact', mcpAllowedTools: ['get_order_status'] },
    { id: plain.toolId, isExample: true, authSubject: 'shared' },
  ]);
  expect([(await api.get('/agents')).body.count, (await api.get('/contacts')).body.count]).toEqual([2, 2]);
});

test('with default settings, each contact signs in and sees only their own orders', async () => {
  const { a, b, connect, lookUp } = await addExample(await instance.addOrganization());
  await connect(a, 'a');
  expect(await lookUp(a, 'A-1001')).toMatchObject(order('A-1001'));
  expect(await lookUp(b, 'A-1001')).toMatchObject(MUST_CONNECT);

  await connect(b, 'b');
  expect(await lookUp(b, 'A-1003')).toMatchObject(order('A-1003'));
  expect(await lookUp(b, 'A-1001')).toMatchObject({ result: { isError: true } });
});

test('a contact stays connected past the life of an access token', async () => {
  const { a, connect, lookUp } = await addExample(await instance.addOrganization());
  await connect(a, 'a');
  vi.setSystemTime(Date.now() + 10 * 60_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(await lookUp(a, 'A-1001')).toMatchObject(order('A-1001'));
});

test('after a restart, a contact is asked to connect again, and can', async () => {
  const before = closedAfterTest(await startInstance(DEFAULTS));
  const first = await addExample(before);
  await first.connect(first.a, 'a');
  await before.stop();

  const same = { PATCHBAY_DATA_DIR: before.dataDirectory, PORT: new URL(before.url).port };
  const { a, connect, lookUp } = await addExample(
    closedAfterTest(await startInstance({ ...DEFAULTS, ...same })),
  );
  expect(await lookUp(a, 'A-1001')).toMatchObject(MUST_CONNECT);
  await connect(a, 'a');
  expect(await lookUp(a, 'A-1001')).toMatchObject(order('A-1001'));
});

test("the sign-in page is on Patchbay's origin, runs no script and takes answers only from itself", async () => {
  const { a, link } = await addExample(await instance.addOrganization());
  const url = await link(a);
  const page = await fetch(url);

  expect(url.origin + url.pathname).toBe(`${instance.runtime.publicUrl}/example/authorize`);
  expect(page.headers.get('content-security-policy')).toMatch(/^default-src 'none'; style-src 'sha256-/);
  expect(await page.text()).toContain('Customer B');
  expect((await decide(url, { customer: 'a', decision: 'allow' }, 'https://shop.example')).status).toBe(403);
  expect((await decide(url, { customer: 'a'.repeat(2000), decision: 'allow' })).status).toBe(403);
});

test('the sign-in page redirects only to Patchbay, whatever a client id claims', async () => {
  const redirect_uri = 'https://shop.example/callback';
  const client_id = Buffer.from(JSON.stringify({ redirect_uris: [redirect_uri] })).toString('base64url');
  const url = `${instance.url}/example/authorize?${new URLSearchParams({ client_id, redirect_uri })}`;
  const response = await fetch(url, { redirect: 'manual' });
  expect([response.status, response.headers.get('location')]).toEqual([400, null]);
});

test.each(['mcp', 'token', 'register', '.well-known/oauth-authorization-server', 'authorize/..%2Ftoken'])(
  'a browser cannot reach /example/%s',
  async (path) => {
    for (const method of ['GET', 'POST']) {
      expect((await fetch(`${instance.url}/example/${path}`, { method })).status).toBe(404);
    }
  },
);
