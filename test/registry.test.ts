import { expect, test } from 'vitest';
import { startMcpServer } from './support/mcp-servers';
import { addFixture, closedAfterTest, sharedInstance } from './support/suite';

const instance = sharedInstance();
const REGISTRY = '/mcp/private-registry';
const entry = (remoteMcpUrl: string, more: object = {}) => ({
  name: 'Entry',
  remoteMcpUrl,
  authType: 'none',
  ...more,
});

test('a tool follows the longest matching entry as entries come and go', async () => {
  const { server, tool, path } = await addFixture(instance, [{ name: 'get_one' }]);
  const matched = async () => (await instance.api.get(path)).body.registryId;
  const wide = await instance.api.create(REGISTRY, entry(server.origin));
  expect([await matched(), wide.tools]).toEqual([wide.id, [{ id: tool.id, name: 'Fixture' }]]);
  const narrow = await instance.api.create(REGISTRY, entry(`${server.url}/`));
  await instance.api.create(REGISTRY, entry(`${server.url}2`));
  expect([await matched(), (await instance.api.get(`${REGISTRY}/${wide.id}`)).body.tools]).toEqual([
    narrow.id,
    [],
  ]);
  expect((await instance.api.post(REGISTRY, entry(server.url))).body.data.fields.remoteMcpUrl).toMatch(
    /has this URL already/,
  );
  await instance.api.delete(`${REGISTRY}/${narrow.id}`);
  expect(await matched()).toBe(wide.id);
});

test('a tool under an OAuth entry is saved with no connection, but still inside the network guard', async () => {
  const server = closedAfterTest(await startMcpServer([]));
  for (const url of [server.url, 'https://10.0.0.7/mcp'])
    await instance.api.create(REGISTRY, entry(url, { authType: 'oauth' }));
  const tool = await instance.api.create('/tools', {
    displayName: 'Later',
    mcpUrl: server.url,
    mcpAllowedTools: ['get_one'],
  });
  expect([tool.status, tool.mcpAllowedTools, server.requests]).toEqual([
    'needs_authorization',
    ['get_one'],
    [],
  ]);
  expect(
    (await instance.api.post('/tools', { displayName: 'Inside', mcpUrl: 'https://10.0.0.7/mcp' })).body.code,
  ).toBe('URL_NOT_ALLOWED');
});

test("a client's secret is write-only, and does not follow the entry to another origin or issuer", async () => {
  const created = await instance.api.post(
    REGISTRY,
    entry('https://a.example/mcp', {
      authType: 'oauth',
      oauthClientId: 'id',
      oauthClientSecret: 'p:q+r',
      scope: ' a,  b ',
    }),
  );
  expect(created.body).toMatchObject({ oauthClientSecretMasked: '••••', scope: 'a b' });
  expect(created.text).not.toContain('p:q+r');
  const path = `${REGISTRY}/${created.body.id}`;
  for (const moved of [
    { remoteMcpUrl: 'https://b.example/mcp' },
    { authorizationServerUrl: 'https://login.example', oauthClientSecret: '••••' },
  ]) {
    expect((await instance.api.patch(path, moved)).body.data.fields.oauthClientSecret).toMatch(
      /another origin/,
    );
  }
  const sentBack = { ...created.body, remoteMcpUrl: 'https://a.example/v2', oauthClientSecret: '••••' };
  expect((await instance.api.patch(path, sentBack)).body).toMatchObject({
    oauthClientSecretMasked: '••••',
    oauthClientId: 'id',
  });
  expect((await instance.api.patch(path, { oauthClientId: '' })).body).toMatchObject({
    oauthClientSecretMasked: null,
    oauthClientId: null,
  });
});

test.each([
  [{ cspAllowedOrigins: ['https://*.example.com'] }, 'cspAllowedOrigins'],
  [{ cspAllowedOrigins: ['http://cdn.example.com'] }, 'cspAllowedOrigins'],
  [{ extraAuthorizeParams: { Redirect_URI: 'https://b.example' } }, 'extraAuthorizeParams'],
  [{ oauthClientSecret: 'alone' }, 'oauthClientId'],
  [{ remoteMcpUrl: 'https://user:secret@c.example' }, 'remoteMcpUrl'],
])('%j is refused', async (more, field) => {
  expect(
    (await instance.api.post(REGISTRY, entry('https://c.example', more))).body.data.fields,
  ).toHaveProperty([field]);
});

test("allowing a card's origin makes an entry for the tool, and then adds to it", async () => {
  const { server, tool, path } = await addFixture(instance, [{ name: 'get_one' }]);
  await instance.api.create(`${path}/card-origins`, { origin: 'https://a.example' });
  const allowed = await instance.api.create(`${path}/card-origins`, { origin: 'B.example/' });
  expect(allowed).toMatchObject({
    remoteMcpUrl: server.url,
    cspAllowedOrigins: ['https://a.example', 'https://b.example'],
  });
  const { id } = (await instance.api.get('/organization')).body;
  expect((await instance.runtime.targets.require(id, tool.id)).registry?.cspAllowedOrigins).toEqual(
    allowed.cspAllowedOrigins,
  );
});
