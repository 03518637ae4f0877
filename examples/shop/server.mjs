// A shop with the Web Chat widget. The two calls to Patchbay are in /chat-token and /sign-out.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { CUSTOMERS, shopPage } from './page.mjs';

const { PATCHBAY_API_KEY: apiKey, PATCHBAY_INBOX_ID: inboxId } = process.env;
const patchbayUrl = new URL(process.env.PATCHBAY_URL ?? 'http://localhost:3000').origin;
if (!apiKey || !inboxId) {
  console.error('Set PATCHBAY_API_KEY and PATCHBAY_INBOX_ID. See README.md.');
  process.exit(1);
}

/** All that the widget needs of a strict policy. */
const POLICY = `default-src 'self'; script-src 'self' ${patchbayUrl}; connect-src 'self' ${patchbayUrl}; frame-src ${patchbayUrl}`;
const ASSETS = new Map([
  ['/shop.css', { type: 'text/css', file: new URL('./shop.css', import.meta.url) }],
  ['/shop.js', { type: 'text/javascript', file: new URL('./shop.js', import.meta.url) }],
]);

/** @type {Map<string, { id: string, name: string, contactId?: string }>} */
const sessions = new Map();

/** @param {string} path @param {object} [body] */
async function patchbay(path, body) {
  const response = await fetch(`${patchbayUrl}/api/v1${path}`, {
    method: 'POST',
    headers: { authorization: `Api-Key ${apiKey}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
  return response.status === 204 ? null : response.json();
}

/**
 * @param {import('node:http').IncomingMessage} request
 * @param {import('node:http').ServerResponse} response
 */
async function answer({ method, url = '/', headers }, response) {
  const { pathname, searchParams } = new URL(url, 'http://shop');
  const sessionId = /(?:^|; )shop=([\w-]+)/.exec(headers.cookie ?? '')?.[1] ?? '';
  const customer = sessions.get(sessionId);
  const goHome = (/** @type {string} */ cookie) =>
    response
      .writeHead(303, { location: '/', 'set-cookie': `${cookie}; Path=/; HttpOnly; SameSite=Lax` })
      .end();
  response.setHeader('cache-control', 'no-store');

  switch (`${method} ${pathname}`) {
    case 'POST /sign-in': {
      // A real shop checks a password here.
      const chosen = CUSTOMERS.find(({ id }) => id === searchParams.get('as'));
      if (!chosen) break;
      const id = randomUUID();
      sessions.set(id, { ...chosen });
      return goHome(`shop=${id}`);
    }

    case 'POST /chat-token': {
      // Who this is comes from the shop's own session, never from the request.
      if (!customer) return response.writeHead(401).end();
      const { contactId, widgetToken } = await patchbay('/setup-contact-credentials', {
        sourceId: customer.id,
        name: customer.name,
        inboxId,
        // For a server that takes a key: [{ toolId, headers: { Authorization: `Bearer ${key}` } }]
        mcpCredentials: [],
      });
      customer.contactId = contactId;
      return response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify({ widgetToken }));
    }

    case 'POST /sign-out':
      sessions.delete(sessionId);
      // Ends the tokens that are still out there, also in other tabs.
      if (customer?.contactId) await patchbay(`/contacts/${customer.contactId}/sign-out`);
      return goHome('shop=; Max-Age=0');

    case 'GET /':
      return response
        .writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': POLICY })
        .end(shopPage({ patchbayUrl, inboxId: inboxId ?? '', customer }));
  }
  const asset = ASSETS.get(pathname);
  if (!asset) return response.writeHead(404).end();
  return response.writeHead(200, { 'content-type': asset.type }).end(readFileSync(asset.file));
}

const server = createServer((request, response) => {
  answer(request, response).catch((/** @type {unknown} */ error) => {
    console.error(error);
    response.writeHead(502).end('Patchbay refused or did not answer.');
  });
});
server.listen(Number(process.env.PORT ?? 3200), '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`The shop is at http://127.0.0.1:${port}`);
});
