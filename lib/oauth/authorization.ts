import { calculatePKCECodeChallenge, generateRandomCodeVerifier, generateRandomState } from 'oauth4webapi';
import type { Client } from './client';
import { OAuthFailure, quote, refusal } from './failure';
import type { ServerMetadata } from './metadata';
import { OFFLINE_ACCESS } from './scope';

/** All that is needed to get, refresh and revoke tokens. It ties the client to the one issuer that knows it. */
export interface Authority {
  server: Pick<
    ServerMetadata,
    | 'issuer'
    | 'token_endpoint'
    | 'revocation_endpoint'
    | 'token_endpoint_auth_methods_supported'
    | 'authorization_response_iss_parameter_supported'
  >;
  client: Client;
  resource: string | null;
}

export function authorityOf(metadata: ServerMetadata, client: Client, resource: string | null): Authority {
  const server = {
    issuer: metadata.issuer,
    token_endpoint: metadata.token_endpoint,
    revocation_endpoint: metadata.revocation_endpoint,
    token_endpoint_auth_methods_supported: metadata.token_endpoint_auth_methods_supported,
    authorization_response_iss_parameter_supported: metadata.authorization_response_iss_parameter_supported,
  };
  return { server, client, resource };
}

interface AuthorizationRequest {
  endpoint: string;
  clientId: string;
  redirectUri: string;
  resource: string | null;
  scope: readonly string[];
  extraParameters: Readonly<Record<string, string>>;
}

/** These would replace the rest of the request, or change how the answer comes back. */
const NEVER_EXTRA = new Set(['request', 'request_uri', 'response_mode']);

export async function authorizationLink(
  request: AuthorizationRequest,
): Promise<{ url: string; state: string; codeVerifier: string }> {
  const state = generateRandomState();
  const codeVerifier = generateRandomCodeVerifier();
  const own = {
    response_type: 'code',
    client_id: request.clientId,
    redirect_uri: request.redirectUri,
    state,
    code_challenge: await calculatePKCECodeChallenge(codeVerifier),
    code_challenge_method: 'S256',
    scope: request.scope.join(' '),
    resource: request.resource,
  };

  const url = new URL(request.endpoint);
  // OpenID Connect Core, 11: without it, the provider ignores `offline_access`.
  if (request.scope.includes(OFFLINE_ACCESS)) url.searchParams.set('prompt', 'consent');
  for (const [name, value] of Object.entries(request.extraParameters)) {
    const known = name.trim().toLowerCase();
    if (!Object.hasOwn(own, known) && !NEVER_EXTRA.has(known)) url.searchParams.set(name, value);
  }
  for (const [name, value] of Object.entries(own)) if (value) url.searchParams.set(name, value);
  return { url: url.href, state, codeVerifier };
}

/** The code that the browser came back with. Throws `OAuthFailure`. */
export function codeIn(parameters: URLSearchParams, { server, resource }: Authority): string {
  const issuers = parameters.getAll('iss');
  const error = parameters.get('error');
  // RFC 9207, 2.4: compared exactly, and before anything else in the answer is believed.
  const other = issuers.find((issuer) => issuer !== server.issuer);
  if (other !== undefined) {
    throw new OAuthFailure(
      'wrong_issuer',
      `The answer names the issuer ${quote(other)}, and not ${server.issuer}.`,
    );
  }
  if (error === 'access_denied') throw new OAuthFailure('denied', 'Access was denied.');
  if (issuers.length === 0 && server.authorization_response_iss_parameter_supported) {
    throw new OAuthFailure(
      'wrong_issuer',
      `The answer names no issuer, although ${server.issuer} always names itself.`,
    );
  }
  if (error) {
    const description = parameters.get('error_description') ?? undefined;
    throw refusal(`${server.issuer} refused the request`, { code: error, description }, resource !== null);
  }
  const code = parameters.get('code');
  if (!code) throw new OAuthFailure('unusable', `${server.issuer} sent no authorization code.`);
  return code;
}
