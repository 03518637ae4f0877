import { hash, randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { listenOnLoopback } from './loopback';

export interface AuthorityRequest {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  /** The query, the form or the JSON body. */
  params: Record<string, any>;
}

export interface Issued {
  user: string;
  clientId: string;
  scope: string;
}

export function reply(response: ServerResponse, status: number, body: unknown) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  return true;
}

const LOGIN_PAGE = `<!doctype html><html lang="en"><title>Provider</title><link rel="icon" href="data:,">
<form method="post"><label>Login <input name="login"></label>
<button>Allow</button> <button name="deny" value="yes">Deny</button></form></html>`;

/** A small, strict authorization server. Codes and refresh tokens work once. `settings` may change while it runs. */
export async function startAuthority(issuerPath = '') {
  const settings = {
    /** Null leaves `expires_in` out. */
    tokenSeconds: 3600 as number | null,
    metadataPath: `/.well-known/oauth-authorization-server${issuerPath}`,
    /** Laid over the metadata. */
    metadata: {} as Record<string, unknown>,
    /** Rewrites a good token reply. It may wait, to hold that reply back. */
    tokenReply: (body: Record<string, any>, _request: AuthorityRequest): unknown => body,
    /** Answers the request itself, and returns true, to play one fault. */
    intercept: (_request: AuthorityRequest, _response: ServerResponse): unknown => false,
  };
  const requests: AuthorityRequest[] = [];
  const counts = { registrations: 0, exchanges: 0, refreshes: 0, refusedRefreshes: 0, revocations: 0 };
  /** Secrets by client id. A public client has null. */
  const clients = new Map<string, string | null>();
  const codes = new Map<string, Issued & { request: Record<string, string> }>();
  const accessTokens = new Map<string, Issued & { expiresAt: number }>();
  const refreshTokens = new Map<string, Issued>();
  /** Every code and token ever given out, to look for where none may be. */
  const secrets: string[] = [];
  const mint = (kind: string) => secrets[secrets.push(`${kind}-${randomUUID()}`) - 1]!;

  const listener = await listenOnLoopback(async (request, response) => {
    const url = new URL(request.url!, listener.origin);
    const body = await text(request);
    const given = body.startsWith('{') ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body));
    const params = { ...Object.fromEntries(url.searchParams), ...given };
    const seen = { method: request.method!, path: url.pathname, headers: request.headers, params };
    requests.push(seen);
    if (await settings.intercept(seen, response)) return;
    if (seen.path === settings.metadataPath) return reply(response, 200, metadata());
    if (seen.path === '/authorize') return authorize(seen, response);
    if (seen.path === '/token') return token(seen, response);
    if (seen.path === '/register') {
      const client_id = `client-${++counts.registrations}`;
      clients.set(client_id, null);
      return reply(response, 201, { ...params, client_id });
    }
    if (seen.path !== '/revoke') return reply(response, 404, {});
    counts.revocations++;
    for (const store of [accessTokens, refreshTokens]) store.delete(params.token);
    return reply(response, 200, {});
  });
  const { origin } = listener;
  const issuer = origin + issuerPath;

  const metadata = () => ({
    issuer,
    authorization_endpoint: `${origin}/authorize`,
    token_endpoint: `${origin}/token`,
    registration_endpoint: `${origin}/register`,
    revocation_endpoint: `${origin}/revoke`,
    response_types_supported: ['code'],
    code_challenge_methods_supported: ['S256'],
    authorization_response_iss_parameter_supported: true,
    ...settings.metadata,
  });

  function authorize({ method, params }: AuthorityRequest, response: ServerResponse) {
    if (!clients.has(params.client_id)) return response.writeHead(400).end('Unknown client');
    if (method === 'GET') return response.setHeader('content-type', 'text/html').end(LOGIN_PAGE);
    const answer: Record<string, string> = params.deny ? { error: 'access_denied' } : { code: mint('code') };
    const issued = { user: params.login, clientId: params.client_id, scope: params.scope ?? '' };
    if (answer.code) codes.set(answer.code, { ...issued, request: params });
    const query = new URLSearchParams({ ...answer, state: params.state, iss: metadata().issuer });
    return response.writeHead(303, { location: `${params.redirect_uri}?${query}` }).end();
  }

  function clientIdIn({ headers, params }: AuthorityRequest) {
    const basic =
      headers.authorization && atob(headers.authorization.slice(6)).split(':').map(decodeURIComponent);
    const [id, secret = null] = basic || [params.client_id, params.client_secret];
    return clients.get(id) === secret ? (id as string) : undefined;
  }

  function redeem({ params }: AuthorityRequest): Issued | undefined {
    if (params.grant_type === 'refresh_token') {
      const held = refreshTokens.get(params.refresh_token);
      refreshTokens.delete(params.refresh_token);
      counts[held ? 'refreshes' : 'refusedRefreshes']++;
      return held;
    }
    const held = codes.get(params.code);
    codes.delete(params.code);
    counts.exchanges++;
    const isSameRequest =
      held?.request.code_challenge === hash('sha256', params.code_verifier ?? '', 'base64url') &&
      held.request.redirect_uri === params.redirect_uri &&
      held.request.resource === params.resource;
    return isSameRequest ? held : undefined;
  }

  async function token(request: AuthorityRequest, response: ServerResponse) {
    const clientId = clientIdIn(request);
    if (!clientId) return reply(response, 401, { error: 'invalid_client' });
    const issued = redeem(request);
    if (issued?.clientId !== clientId) return reply(response, 400, { error: 'invalid_grant' });
    const { tokenSeconds } = settings;
    const body = {
      token_type: 'Bearer',
      access_token: mint('access'),
      refresh_token: mint('refresh'),
      expires_in: tokenSeconds ?? undefined,
      scope: issued.scope || undefined,
    };
    accessTokens.set(body.access_token, {
      ...issued,
      expiresAt: Date.now() + (tokenSeconds ?? Infinity) * 1000,
    });
    refreshTokens.set(body.refresh_token, issued);
    return reply(response, 200, await settings.tokenReply(body, request));
  }

  return {
    origin,
    issuer,
    settings,
    counts,
    clients,
    accessTokens,
    refreshTokens,
    secrets,
    requests,
    received: (path: string) => requests.filter((request) => request.path === path),
    /** Who an `Authorization` header is, while its token is good. */
    holderOf(authorization: unknown) {
      const issued = accessTokens.get(String(authorization).replace(/^Bearer /, ''));
      return issued && issued.expiresAt > Date.now() ? issued : undefined;
    },
    /** Ends one user's access tokens, or everyone's. Refresh tokens go on working. */
    expireTokens(user?: string) {
      for (const issued of accessTokens.values()) if (!user || issued.user === user) issued.expiresAt = 0;
    },
    /** Signs in and consents. Answers the URL that the browser is sent back to, without opening it. */
    async authorize(url: string, { login = 'user', deny = false } = {}) {
      const body = new URLSearchParams({ login, ...(deny && { deny: 'yes' }) });
      const response = await fetch(url, { method: 'POST', body, redirect: 'manual' });
      const page = await response.text();
      if (response.status !== 303) throw new Error(`The provider answered ${response.status}: ${page}`);
      return new URL(response.headers.get('location')!);
    },
    close: listener.close,
  };
}
