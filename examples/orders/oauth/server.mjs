import { createServer } from 'node:http';
import { metadataHandler } from '@modelcontextprotocol/sdk/server/auth/handlers/metadata.js';
import { clientRegistrationHandler } from '@modelcontextprotocol/sdk/server/auth/handlers/register.js';
import { revocationHandler } from '@modelcontextprotocol/sdk/server/auth/handlers/revoke.js';
import { tokenHandler } from '@modelcontextprotocol/sdk/server/auth/handlers/token.js';
import { requireBearerAuth } from '@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js';
import { createMcpExpressApp } from '@modelcontextprotocol/sdk/server/express.js';
import { sampleCustomers } from '../orders.mjs';
import { answerMcp } from '../server.mjs';
import { createClients } from './clients.mjs';
import { signInHandler } from './sign-in.mjs';
import { SCOPE, Tokens } from './tokens.mjs';

/** @import { RequestListener, Server } from 'node:http' */
/** @import { AddressInfo } from 'node:net' */
/** @import { OAuthServerProvider } from '@modelcontextprotocol/sdk/server/auth/provider.js' */
/** @import { Customer } from '../orders.mjs' */

const RESOURCE_METADATA_PATH = '/.well-known/oauth-protected-resource/mcp';

/**
 * @typedef {object} Options
 * @property {string} [origin] Where clients reach this server, if not at its loopback port. It is the issuer too.
 * @property {string} [signInUrl] Where browsers reach /authorize, if not at that origin.
 * @property {(uri: URL) => boolean} [acceptsRedirect] Which redirect URIs a client may have.
 */

/**
 * The order server behind OAuth, with its own authorization server.
 * @param {Options} [options]
 * @returns {Server} Not yet listening.
 */
export function createOAuthServer(options) {
  const server = createServer();
  // The metadata names the server's own address, so it waits for the port.
  return server.once('listening', () => {
    const { port } = /** @type {AddressInfo} */ (server.address());
    server.on('request', createApp({ origin: `http://127.0.0.1:${port}`, ...options }));
  });
}

/**
 * @param {Options & { origin: string }} options
 * @returns {RequestListener}
 */
function createApp({ origin, signInUrl = `${origin}/authorize`, acceptsRedirect }) {
  const resource = `${origin}/mcp`;
  const clientsStore = createClients(acceptsRedirect);
  const tokens = new Tokens(resource, clientsStore);
  // It lacks only `authorize`, which none of the handlers below calls.
  const provider = /** @type {OAuthServerProvider} */ (/** @type {object} */ (tokens));
  // The SDK limits requests by address, and on loopback everyone has the same one.
  const rateLimit = false;

  // It refuses other Host headers, and with them DNS rebinding.
  const app = createMcpExpressApp({ allowedHosts: [new URL(origin).hostname] });
  // Otherwise Express answers a malformed body with a stack trace.
  app.set('env', 'production');

  app.use(
    RESOURCE_METADATA_PATH,
    metadataHandler({
      resource,
      resource_name: 'Orders',
      authorization_servers: [origin],
      scopes_supported: [SCOPE],
    }),
  );
  app.use(
    '/.well-known/oauth-authorization-server',
    metadataHandler({
      issuer: origin,
      authorization_endpoint: signInUrl,
      token_endpoint: `${origin}/token`,
      registration_endpoint: `${origin}/register`,
      revocation_endpoint: `${origin}/revoke`,
      scopes_supported: [SCOPE],
      response_types_supported: ['code'],
      grant_types_supported: ['authorization_code', 'refresh_token'],
      code_challenge_methods_supported: ['S256'],
      token_endpoint_auth_methods_supported: ['none'],
      revocation_endpoint_auth_methods_supported: ['none'],
      authorization_response_iss_parameter_supported: true,
    }),
  );
  app.use('/register', clientRegistrationHandler({ clientsStore, rateLimit }));
  app.use('/token', tokenHandler({ provider, rateLimit }));
  app.use('/revoke', revocationHandler({ provider, rateLimit }));
  app.all(
    '/authorize',
    signInHandler({ issuer: origin, signInUrl, clientsStore, tokens, customers: sampleCustomers() }),
  );
  app.all(
    '/mcp',
    requireBearerAuth({
      verifier: tokens,
      requiredScopes: [SCOPE],
      resourceMetadataUrl: origin + RESOURCE_METADATA_PATH,
    }),
    (request, response) => {
      // The token alone says whose orders these are. No argument of a server tool can change that.
      const customer = /** @type {Customer} */ (request.auth?.extra?.customer);
      answerMcp(customer.orders, request, response);
    },
  );
  return app;
}
