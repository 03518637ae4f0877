import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createOAuthServer } from './server.mjs';
import { Tokens } from './tokens.mjs';

// Redirects are read and never followed, so nothing listens here.
const CALLBACK = 'http://127.0.0.1:4000/callback';
const VERIFIER = randomBytes(32).toString('base64url');
type Fields = Record<string, string>;

async function start(clientName = 'Test app') {
  const server = createOAuthServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const register = (metadata: object) =>
    fetch(`${origin}/register`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(metadata),
    });
  const { client_id } = await (await register({ client_name: clientName, redirect_uris: [CALLBACK] })).json();

  const post = (url: string, fields: Fields, headers?: Fields) =>
    fetch(url, { method: 'POST', redirect: 'manual', headers, body: new URLSearchParams(fields) });
  const signInUrl = (query?: Fields) =>
    `${origin}/authorize?${new URLSearchParams({
      client_id,
      redirect_uri: CALLBACK,
      response_type: 'code',
      code_challenge: createHash('sha256').update(VERIFIER).digest('base64url'),
      code_challenge_method: 'S256',
      resource: `${origin}/mcp`,
      state: 'a state',
      ...query,
    })}`;
  async function decide(form: Fields, query?: Fields) {
    const response = await post(signInUrl(query), form);
    return Object.fromEntries(new URL(response.headers.get('location')!).searchParams);
  }
  const token = async (fields: Fields) => (await post(`${origin}/token`, { client_id, ...fields })).json();
  const redeem = (code: string, fields?: Fields) =>
    token({
      grant_type: 'authorization_code',
      code,
      code_verifier: VERIFIER,
      redirect_uri: CALLBACK,
      ...fields,
    });
  const codeFor = async (customer: string) => (await decide({ customer, decision: 'allow' })).code!;

  return {
    origin,
    clientId: client_id as string,
    register,
    post,
    signInUrl,
    decide,
    codeFor,
    redeem,
    signIn: async (customer: string) => redeem(await codeFor(customer)),
    refresh: (refresh_token: string) => token({ grant_type: 'refresh_token', refresh_token }),
    async call(accessToken: string, name: string, order_id: string) {
      const client = new Client({ name: 'test', version: '1' });
      onTestFinished(() => client.close());
      const requestInit = { headers: { authorization: `Bearer ${accessToken}` } };
      await client.connect(new StreamableHTTPClientTransport(new URL(`${origin}/mcp`), { requestInit }));
      return client.callTool({ name, arguments: { order_id } });
    },
  };
}

test('a request without a token leads to the metadata', async () => {
  const { origin } = await start();
  const refusal = await fetch(`${origin}/mcp`, { method: 'POST' });
  const metadataUrl = /resource_metadata="(.+?)"/.exec(refusal.headers.get('www-authenticate')!)![1]!;

  expect(refusal.status).toBe(401);
  expect(await (await fetch(metadataUrl)).json()).toMatchObject({
    resource: `${origin}/mcp`,
    authorization_servers: [origin],
  });
  expect(await (await fetch(`${origin}/.well-known/oauth-authorization-server`)).json()).toMatchObject({
    issuer: origin,
    authorization_endpoint: `${origin}/authorize`,
    code_challenge_methods_supported: ['S256'],
  });
});

test('each customer reads and cancels only their own orders', async () => {
  const { signIn, call } = await start();
  const [a, b] = [(await signIn('a')).access_token, (await signIn('b')).access_token];
  const notTheirs = {
    isError: true,
    content: [{ text: 'This account has no order "A-1002". It has A-1003.' }],
  };

  expect(await call(b, 'get_order_status', 'A-1002')).toMatchObject(notTheirs);
  expect(await call(b, 'cancel_order', 'A-1002')).toMatchObject(notTheirs);
  expect((await call(b, 'get_order_status', 'A-1003')).structuredContent).toMatchObject({
    status: 'delivered',
  });
  expect((await call(a, 'get_order_status', 'A-1002')).structuredContent).toMatchObject({ status: 'placed' });
});

test.each<[Fields, Fields, string]>([
  [{ decision: 'deny' }, {}, 'access_denied'],
  [{ customer: 'nobody' }, {}, 'access_denied'],
  [{}, { code_challenge_method: 'plain' }, 'invalid_request'],
  [{}, { code_challenge: '' }, 'invalid_request'],
  [{}, { response_type: 'token' }, 'unsupported_response_type'],
  [{}, { resource: 'https://other.example/mcp' }, 'invalid_target'],
  [{}, { scope: 'admin' }, 'invalid_scope'],
])('the form %j with the query %j goes back as %s, with no code', async (form, query, error) => {
  const { origin, decide } = await start();
  const outcome = await decide({ customer: 'a', decision: 'allow', ...form }, query);
  expect(outcome).toMatchObject({ error, state: 'a state', iss: origin });
  expect(outcome).not.toHaveProperty('code');
});

test.each<Fields>([
  { redirect_uri: 'http://127.0.0.1:4001/callback' },
  { redirect_uri: `${CALLBACK}/` },
  { redirect_uri: '' },
  { client_id: 'unknown' },
])('%j is answered on the page, with no redirect', async (query) => {
  const { signInUrl } = await start();
  const response = await fetch(signInUrl(query), { redirect: 'manual' });
  expect(response.status).toBe(400);
  expect(await response.text()).toContain('not registered');
});

test.each(['http://shop.example/callback', 'app://callback', `${CALLBACK}#fragment`])(
  'no client can register %s',
  async (uri) => {
    const { register } = await start();
    expect(await (await register({ redirect_uris: [uri] })).json()).toMatchObject({
      error: 'invalid_client_metadata',
    });
  },
);

test("the page shows a client's name as text, and takes answers only from itself", async () => {
  const { signInUrl, post } = await start('<b>"App"</b>');
  const page = await fetch(signInUrl());
  const form = { customer: 'a', decision: 'allow' };

  expect(await page.text()).toContain('&#60;b&#62;&#34;App&#34;&#60;/b&#62;');
  expect(page.headers.get('content-security-policy')).toMatch(/^default-src 'none';.*frame-ancestors 'none'/);
  expect((await post(signInUrl(), form, { origin: 'https://shop.example' })).status).toBe(403);
});

test('a code works once, for its client, verifier, redirect URI and resource', async () => {
  const { codeFor, redeem, register } = await start();
  const other = await (await register({ client_name: 'Other', redirect_uris: [CALLBACK] })).json();
  const code = await codeFor('a');

  expect((await redeem(code, { client_id: other.client_id })).error).toBe('invalid_grant');
  expect((await redeem(code, { code_verifier: 'x'.repeat(43) })).error).toBe('invalid_grant');
  expect((await redeem(code, { redirect_uri: `${CALLBACK}2` })).error).toBe('invalid_grant');
  expect((await redeem(code, { resource: 'https://other.example/mcp' })).error).toBe('invalid_target');
  expect(await redeem(code)).toMatchObject({ token_type: 'Bearer', expires_in: 300, scope: 'orders' });
  expect((await redeem(code)).error).toBe('invalid_grant');
});

test('codes and access tokens expire, and a refresh token works once', async () => {
  const { signIn, codeFor, redeem, refresh, call } = await start();
  const [first, code] = [await signIn('a'), await codeFor('a')];
  vi.setSystemTime(Date.now() + 301_000);
  onTestFinished(() => void vi.useRealTimers());

  expect((await redeem(code)).error).toBe('invalid_grant');
  await expect(call(first.access_token, 'get_order_status', 'A-1001')).rejects.toMatchObject({ code: 401 });
  const second = await refresh(first.refresh_token);
  expect(await call(second.access_token, 'get_order_status', 'A-1001')).toHaveProperty('structuredContent');
  expect((await refresh(first.refresh_token)).error).toBe('invalid_grant');
});

test.each(['access_token', 'refresh_token'])('revoking the %s ends both', async (kind) => {
  const { origin, clientId, signIn, post, refresh, call } = await start();
  const tokens = await signIn('a');
  await post(`${origin}/revoke`, { client_id: clientId, token: tokens[kind] });

  await expect(call(tokens.access_token, 'get_order_status', 'A-1001')).rejects.toMatchObject({ code: 401 });
  expect((await refresh(tokens.refresh_token)).error).toBe('invalid_grant');
});

test('a client outlives a restart, and its tokens do not', async () => {
  const [before, after] = [await start('Before'), await start()];
  const client = { client_id: before.clientId };
  const { code } = await after.decide({ customer: 'a', decision: 'allow' }, client);

  expect(await after.redeem(code!, client)).toHaveProperty('access_token');
  const { access_token } = await before.signIn('a');
  await expect(after.call(access_token, 'get_order_status', 'A-1001')).rejects.toMatchObject({ code: 401 });
});

test('only the newest 1000 codes are kept', async () => {
  const client = { client_id: 'app', redirect_uris: [CALLBACK] };
  const tokens = new Tokens('http://127.0.0.1/mcp', { getClient: () => client });
  const customer = { id: 'a', name: 'Customer A', orders: [] };
  const [oldest, next] = Array.from({ length: 1001 }, () =>
    tokens.issueCode({ clientId: 'app', customer, redirectUri: CALLBACK, challenge: 'challenge' }),
  );

  await expect(tokens.challengeForAuthorizationCode(client, oldest!)).rejects.toThrow('Sign in again.');
  expect(await tokens.challengeForAuthorizationCode(client, next!)).toBe('challenge');
});
