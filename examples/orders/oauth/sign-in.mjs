import { text } from 'node:stream/consumers';
import { sendProblemPage, sendSignInPage } from './pages.mjs';
import { SCOPE } from './tokens.mjs';

/** @import { IncomingMessage, ServerResponse } from 'node:http' */

const MAX_FORM_BYTES = 1024;

/**
 * The authorization endpoint. A GET shows the page, whose form posts back to the same URL, so nothing is kept
 * in between. The SDK's own handler would let a loopback redirect change its port, and sends no `iss`.
 * @param {object} options
 * @param {string} options.issuer
 * @param {string} options.signInUrl
 * @param {ReturnType<typeof import('./clients.mjs').createClients>} options.clientsStore
 * @param {import('./tokens.mjs').Tokens} options.tokens
 * @param {import('../orders.mjs').Customer[]} options.customers
 * @returns {(request: IncomingMessage, response: ServerResponse) => Promise<void>}
 */
export function signInHandler({ issuer, signInUrl, clientsStore, tokens, customers }) {
  return async (request, response) => {
    const query = Object.fromEntries(new URL(request.url ?? '', issuer).searchParams);
    const {
      client_id: clientId = '',
      redirect_uri: redirectUri = '',
      code_challenge: challenge = '',
    } = query;

    // The browser is sent nowhere but to an address that the client registered, letter for letter.
    const client = clientsStore.getClient(clientId);
    if (!client?.redirect_uris.includes(redirectUri)) {
      return sendProblemPage(
        response,
        400,
        'The link names an app or a return address that is not registered.',
      );
    }

    /** @param {Record<string, string>} outcome */
    function sendBack(outcome) {
      const target = new URL(redirectUri);
      const parameters = { ...outcome, ...(query.state && { state: query.state }), iss: issuer };
      for (const [name, value] of Object.entries(parameters)) target.searchParams.set(name, value);
      response.writeHead(303, { location: target.href, 'cache-control': 'no-store' }).end();
    }

    const error = errorIn(query, tokens.resource);
    if (error) return sendBack(error);
    if (request.method !== 'POST') {
      return sendSignInPage(response, { app: client.client_name, returnTo: new URL(redirectUri), customers });
    }

    const { origin, 'content-length': length } = request.headers;
    if ((origin && origin !== new URL(signInUrl).origin) || !(Number(length) <= MAX_FORM_BYTES)) {
      return sendProblemPage(response, 403, 'The answer did not come from the sign-in page.');
    }
    const form = new URLSearchParams(await text(request));
    // Your own sign-in belongs here: a password, a passkey or your identity provider.
    const customer = customers.find(({ id }) => id === form.get('customer'));
    if (!customer || form.get('decision') !== 'allow') return sendBack({ error: 'access_denied' });
    sendBack({ code: tokens.issueCode({ clientId, customer, redirectUri, challenge }) });
  };
}

/**
 * @param {Record<string, string>} query
 * @param {string} resource
 */
function errorIn(query, resource) {
  if (query.response_type !== 'code') {
    return { error: 'unsupported_response_type', error_description: 'The response_type must be code.' };
  }
  if (query.code_challenge_method !== 'S256' || !/^[\w-]{43}$/.test(query.code_challenge ?? '')) {
    return { error: 'invalid_request', error_description: 'PKCE with S256 is required.' };
  }
  if (query.resource && query.resource !== resource) {
    return { error: 'invalid_target', error_description: `The only resource here is ${resource}.` };
  }
  if (query.scope && query.scope !== SCOPE) {
    return { error: 'invalid_scope', error_description: `The only scope here is ${SCOPE}.` };
  }
  return undefined;
}
