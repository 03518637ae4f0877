import { afterAll, beforeAll, expect, test } from 'vitest';
import { startInstance, type Instance } from './support/instance';

let plain: Instance;
let secure: Instance;
beforeAll(async () => {
  plain = await startInstance();
  secure = await startInstance({
    PATCHBAY_URL: 'https://patchbay.example',
    PATCHBAY_OIDC_ISSUER: 'https://accounts.example/realm',
    PATCHBAY_OIDC_CLIENT_ID: 'patchbay',
  });
});
afterAll(() => Promise.all([plain.close(), secure.close()]));

async function headersOf({ url }: Instance, path: string, init?: RequestInit) {
  const response = await fetch(url + path, init);
  await response.arrayBuffer();
  return Object.fromEntries(response.headers);
}

test.each([
  '/healthz',
  '/metrics',
  '/mcp/no-such-agent',
  '/api/v1/tools',
  '/api/v1/openapi.json',
  '/files/no-such-link',
  '/example/no-such-page',
  '/oauth/client-metadata.json',
  '/_next/static/chunk.js',
])('%s can run nothing in a browser, and asks for TLS only where there is some', async (path) => {
  const headers = await headersOf(secure, path);
  expect(headers).toMatchObject({
    'content-security-policy': expect.stringMatching(/^default-src 'none';.*frame-ancestors 'none'$/),
    'x-frame-options': 'DENY',
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'no-referrer',
    'strict-transport-security': 'max-age=31536000',
  });
  expect(await headersOf(plain, path)).not.toHaveProperty('strict-transport-security');
});

test('a page allows no inline script, and no request can say who may frame it', async () => {
  const headers = await headersOf(secure, '/tools', { headers: { 'x-patchbay-ancestors': '*' } });
  const policy = headers['content-security-policy']!.split('; ');
  expect(policy).toContainEqual(expect.stringMatching(/^script-src 'nonce-[\w+/]{24}' 'strict-dynamic'$/));
  expect(policy).toContain("frame-ancestors 'none'");
  expect(policy).toContain("form-action 'self' https://accounts.example");
  expect(headers).toMatchObject({
    'x-frame-options': 'DENY',
    'referrer-policy': 'same-origin',
    'cross-origin-opener-policy': 'same-origin-allow-popups',
    'cross-origin-resource-policy': 'same-origin',
    'permissions-policy': expect.stringContaining('camera=()'),
    'strict-transport-security': 'max-age=31536000',
  });
});

test("the widget's page is as strict, and can be framed by its inbox's sites", async () => {
  const { body: agent } = await plain.api.post('/agents', { name: 'Desk', slug: 'desk', tools: [] });
  const { body: inbox } = await plain.api.post('/inboxes', {
    name: 'Shop',
    agentId: agent.id,
    allowedOrigins: ['https://shop.example'],
  });
  const headers = await headersOf(plain, `/widget/${inbox.id}`);
  expect(headers['content-security-policy']).toMatch(
    /'strict-dynamic';.*frame-ancestors 'self' https:\/\/shop\.example$/,
  );
  expect(headers).not.toHaveProperty('x-frame-options');
  expect(headers).not.toHaveProperty('cross-origin-resource-policy');
});
