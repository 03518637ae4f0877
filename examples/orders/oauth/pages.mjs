import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

/** @import { ServerResponse } from 'node:http' */

// A browser hashes the style after it has normalized line ends.
const STYLE = readFileSync(new URL('pages.css', import.meta.url), 'utf8').replaceAll('\r\n', '\n');
const STYLE_HASH = createHash('sha256').update(STYLE).digest('base64');

/** @param {string} text */
const escape = (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/**
 * @param {ServerResponse} response
 * @param {{ app?: string, returnTo: URL, customers: import('../orders.mjs').Customer[] }} content
 */
export function sendSignInPage(response, { app = 'An app', returnTo, customers }) {
  const choices = customers.map(
    ({ id, name, orders }, index) => `
      <label>
        <input type="radio" name="customer" value="${escape(id)}" ${index === 0 ? 'checked' : ''} />
        <strong>${escape(name)}</strong>
        <small>${escape(orders.map((order) => order.order_id).join(', '))}</small>
      </label>`,
  );
  const body = `
    <p><strong><bdi>${escape(app)}</bdi></strong> asks to see and cancel your orders.</p>
    <form method="post">
      <fieldset><legend>Continue as</legend>${choices.join('')}</fieldset>
      <div class="actions">
        <button name="decision" value="allow">Allow</button>
        <button name="decision" value="deny">Deny</button>
      </div>
    </form>
    <footer>These customers are samples, so there is no password. You will return to ${escape(returnTo.host)}.</footer>`;
  // Browsers hold the redirect after a form to `form-action` too.
  send(response, 200, { title: 'Sign in to Orders', body, formAction: `'self' ${returnTo.origin}` });
}

/**
 * @param {ServerResponse} response
 * @param {number} status
 * @param {string} problem
 */
export function sendProblemPage(response, status, problem) {
  const body = `<p>${escape(problem)} Go back to the app and connect again.</p>`;
  send(response, status, { title: 'This sign-in cannot go on', body, formAction: "'none'" });
}

/**
 * @param {ServerResponse} response
 * @param {number} status
 * @param {{ title: string, body: string, formAction: string }} page
 */
function send(response, status, { title, body, formAction }) {
  response.writeHead(status, {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; base-uri 'none'; frame-ancestors 'none'; form-action ${formAction}`,
    'cache-control': 'no-store',
    'referrer-policy': 'same-origin',
    'x-content-type-options': 'nosniff',
  });
  response.end(`<!doctype html>
<html lang="en">
  <head>
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>${title}</title>
    <style>${STYLE}</style>
  </head>
  <body>
    <main><p class="brand">Example shop</p><h1>${title}</h1>${body}</main>
  </body>
</html>`);
}
