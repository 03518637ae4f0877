import { randomBytes } from 'node:crypto';
import {
  InvalidGrantError,
  InvalidTargetError,
  InvalidTokenError,
} from '@modelcontextprotocol/sdk/server/auth/errors.js';

/** @import { OAuthClientInformationFull as Client } from '@modelcontextprotocol/sdk/shared/auth.js' */
/** @import { OAuthServerProvider as Provider } from '@modelcontextprotocol/sdk/server/auth/provider.js' */
/** @import { Customer } from '../orders.mjs' */

/**
 * What one customer allowed one client. Its code and all of its tokens share this object.
 * @typedef {{ clientId: string, customer: Customer, redirectUri: string, challenge: string, isRevoked?: boolean }} Grant
 */

export const SCOPE = 'orders';
const CODE_SECONDS = 60;
const ACCESS_SECONDS = 5 * 60;
const REFRESH_SECONDS = 30 * 24 * 60 * 60;
const CAPACITY = 1000;

/** Random secrets that each stand for a grant, for a while. When it is full, the oldest goes. */
class Secrets {
  /** @type {Map<string, { grant: Grant, expiresAt: number }>} */
  #entries = new Map();

  /**
   * @param {Grant} grant
   * @param {number} seconds
   */
  issue(grant, seconds) {
    const [oldest = ''] = this.#entries.keys();
    if (this.#entries.size >= CAPACITY) this.#entries.delete(oldest);
    const secret = randomBytes(32).toString('base64url');
    this.#entries.set(secret, { grant, expiresAt: Date.now() / 1000 + seconds });
    return secret;
  }

  /** @param {string} secret */
  find(secret) {
    const entry = this.#entries.get(secret);
    return entry && !entry.grant.isRevoked && entry.expiresAt > Date.now() / 1000 ? entry : undefined;
  }

  /**
   * @param {Client} client
   * @param {string} secret
   */
  grantOf(client, secret) {
    const grant = this.find(secret)?.grant;
    if (grant?.clientId !== client.client_id) throw new InvalidGrantError('Sign in again.');
    return grant;
  }

  /** @param {string} secret */
  spend(secret) {
    this.#entries.delete(secret);
  }
}

/** Codes and tokens, in memory, with the methods that the SDK's handlers call. The SDK checks PKCE. */
export class Tokens {
  #codes = new Secrets();
  #access = new Secrets();
  #refresh = new Secrets();

  /**
   * @param {string} resource The one MCP URL that these tokens are for.
   * @param {Provider['clientsStore']} clientsStore
   */
  constructor(resource, clientsStore) {
    this.resource = resource;
    this.clientsStore = clientsStore;
  }

  /** @param {Grant} grant */
  issueCode(grant) {
    return this.#codes.issue(grant, CODE_SECONDS);
  }

  /** @type {Provider['challengeForAuthorizationCode']} */
  challengeForAuthorizationCode = async (client, code) => this.#codes.grantOf(client, code).challenge;

  /** @type {Provider['exchangeAuthorizationCode']} */
  exchangeAuthorizationCode = async (client, code, _verifier, redirectUri, resource) => {
    if (redirectUri !== this.#codes.grantOf(client, code).redirectUri) {
      throw new InvalidGrantError('The code was sent to another redirect_uri.');
    }
    return this.#exchange(this.#codes, client, code, resource);
  };

  /** @type {Provider['exchangeRefreshToken']} */
  exchangeRefreshToken = async (client, token, _scopes, resource) =>
    this.#exchange(this.#refresh, client, token, resource);

  /** @param {string} token */
  async verifyAccessToken(token) {
    const entry = this.#access.find(token);
    if (!entry) throw new InvalidTokenError('The token is unknown, expired or revoked.');
    const { clientId, customer } = entry.grant;
    return { token, clientId, scopes: [SCOPE], expiresAt: entry.expiresAt, extra: { customer } };
  }

  /**
   * Revoking either token ends the whole grant.
   * @param {Client} client
   * @param {{ token: string }} request
   */
  async revokeToken(client, { token }) {
    const grant = (this.#refresh.find(token) ?? this.#access.find(token))?.grant;
    if (grant?.clientId === client.client_id) grant.isRevoked = true;
  }

  /**
   * A code or a refresh token works once.
   * @param {Secrets} secrets
   * @param {Client} client
   * @param {string} secret
   * @param {URL} [resource]
   */
  #exchange(secrets, client, secret, resource) {
    if (resource && resource.href !== this.resource) {
      throw new InvalidTargetError(`The only resource here is ${this.resource}.`);
    }
    const grant = secrets.grantOf(client, secret);
    secrets.spend(secret);
    return {
      token_type: 'Bearer',
      access_token: this.#access.issue(grant, ACCESS_SECONDS),
      expires_in: ACCESS_SECONDS,
      refresh_token: this.#refresh.issue(grant, REFRESH_SECONDS),
      scope: SCOPE,
    };
  }
}
