import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Page } from '@playwright/test';
import Provider, {
  type Adapter,
  type AdapterPayload,
  type ClientMetadata,
  type Configuration,
} from 'oidc-provider';
import { listenOnLoopback } from './loopback';

export interface OidcOptions {
  /** Claims by login, which is also the subject. Any other login has the verified email `<login>@example.com`. */
  accounts?: Record<string, Record<string, unknown>>;
  dynamicRegistration?: boolean;
  /** Turns resource indicators on: any resource gets opaque access tokens with these scopes. */
  resourceScopes?: string[];
  accessTokenSeconds?: number;
  /** A used refresh token then stops working, and using it again revokes the whole grant. */
  rotateRefreshTokens?: boolean;
  introspection?: boolean;
  revocation?: boolean;
  /** Anything else, laid over the rest. */
  configuration?: Configuration;
}

/** What the person at the provider's page does. */
export interface Visitor {
  login?: string;
  deny?: boolean;
}

export type OidcProvider = Awaited<ReturnType<typeof startOidcProvider>>;

const signingKey = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });

// The provider's own pages load a font from the internet.
const LOGIN_PAGE = `<!doctype html><html lang="en"><title>Provider</title><link rel="icon" href="data:,">
<form method="post"><label>Login <input name="login"></label>
<button>Allow</button> <button name="deny" value="yes">Deny</button></form></html>`;

/** A real OpenID provider and OAuth authorization server on loopback. */
export async function startOidcProvider(options: OidcOptions = {}) {
  const listener = await listenOnLoopback(createServer());
  const storage = new Map<string, AdapterPayload>();
  const provider = new Provider(listener.origin, configurationOf(options, storage));
  const requests: { route: string; params: Record<string, any>; status: number }[] = [];
  provider.use(async (context, next) => {
    await next();
    const { route, params, body } = context.oidc ?? {};
    if (route) requests.push({ route, params: { ...params, ...body }, status: context.status });
  });
  const answer = provider.callback();
  listener.server.on('request', (request, response) => {
    if (!request.url!.startsWith('/interaction/')) return void answer(request, response);
    interact(provider, request, response).catch((error) => response.writeHead(400).end(String(error)));
  });

  return {
    issuer: listener.origin,
    provider,
    /** The requests to one route so far, such as `authorization`, `token`, `registration` or `revocation`. */
    received: (route: string) => requests.filter((request) => request.route === route),
    /** Can come late, since a redirect URI is known only once its server listens. */
    addClient(client: ClientMetadata) {
      const grant_types = ['authorization_code', 'refresh_token'];
      storage.set(`Client:${client.client_id}`, { grant_types, ...client });
    },
    /** Signs in and consents over HTTP. Answers the URL that the browser is sent back to, without opening it. */
    authorize: (url: string | URL, visitor: Visitor = {}) => walk(new URL(url), listener.origin, visitor),
    close: listener.close,
  };
}

/** Signs in and consents in a page that is on its way to the provider. */
export async function authorizeInPage(page: Page, { login = 'user', deny }: Visitor = {}) {
  await page.getByLabel('Login', { exact: true }).fill(login);
  await page.getByRole('button', { name: deny ? 'Deny' : 'Allow' }).click();
}

function configurationOf(options: OidcOptions, storage: Map<string, AdapterPayload>): Configuration {
  const { resourceScopes, accessTokenSeconds = 3600, configuration } = options;
  return {
    adapter: (model) => adapterFor(model, storage),
    jwks: { keys: [signingKey] },
    cookies: { keys: [randomBytes(16).toString('hex')] },
    claims: { email: ['email', 'email_verified'], profile: ['name'] },
    scopes: ['openid', 'offline_access', ...(resourceScopes ?? [])],
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email: `${sub}@example.com`, email_verified: true, ...options.accounts?.[sub] }),
    }),
    issueRefreshToken: (_context, client) => client.grantTypeAllowed('refresh_token'),
    expiresWithSession: () => false,
    rotateRefreshToken: options.rotateRefreshTokens ?? false,
    renderError: (context, details) => void (context.body = details),
    ttl: {
      AccessToken: accessTokenSeconds,
      ...Object.fromEntries(
        ['Grant', 'IdToken', 'Interaction', 'RefreshToken', 'Session'].map((model) => [model, 3600]),
      ),
    },
    ...configuration,
    features: {
      devInteractions: { enabled: false },
      rpInitiatedLogout: { enabled: false },
      registration: { enabled: options.dynamicRegistration ?? false },
      introspection: { enabled: options.introspection ?? false, allowedPolicy: () => true },
      revocation: { enabled: options.revocation ?? false },
      resourceIndicators: {
        enabled: resourceScopes !== undefined,
        getResourceServerInfo: (_context, audience) => ({
          audience,
          scope: resourceScopes?.join(' ') ?? '',
          accessTokenFormat: 'opaque',
        }),
      },
      ...configuration?.features,
    },
  };
}

function adapterFor(model: string, storage: Map<string, AdapterPayload>): Adapter {
  const keyOf = (id: string) => `${model}:${id}`;
  const own = () => [...storage].filter(([key]) => key.startsWith(keyOf('')));
  return {
    upsert: async (id, payload) => void storage.set(keyOf(id), payload),
    find: async (id) => storage.get(keyOf(id)),
    findByUid: async (uid) => own().find(([, payload]) => payload.uid === uid)?.[1],
    findByUserCode: async () => undefined,
    consume: async (id) => void (storage.get(keyOf(id))!.consumed = Math.floor(Date.now() / 1000)),
    destroy: async (id) => void storage.delete(keyOf(id)),
    async revokeByGrantId(grantId) {
      for (const [key, payload] of own()) if (payload.grantId === grantId) storage.delete(key);
    },
  };
}

async function interact(provider: Provider, request: IncomingMessage, response: ServerResponse) {
  const { params } = await provider.interactionDetails(request, response);
  if (request.method === 'GET') return void response.setHeader('content-type', 'text/html').end(LOGIN_PAGE);
  const form = new URLSearchParams(await text(request));
  if (form.get('deny')) return provider.interactionFinished(request, response, { error: 'access_denied' });

  const accountId = form.get('login')!;
  const scope = (params.scope as string | undefined) ?? '';
  const grant = new provider.Grant({ accountId, clientId: params.client_id as string });
  grant.addOIDCScope(scope);
  for (const resource of [params.resource ?? []].flat()) grant.addResourceScope(resource as string, scope);
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  await provider.interactionFinished(request, response, result);
}

async function walk(start: URL, issuer: string, { login = 'user', deny }: Visitor): Promise<URL> {
  const cookies = new Map<string, string>();
  let url = start;
  while (url.origin === issuer) {
    const form = new URLSearchParams({ login, ...(deny && { deny: 'yes' }) });
    const response = await fetch(url, {
      redirect: 'manual',
      headers: { cookie: [...cookies.values()].join('; ') },
      ...(url.pathname.startsWith('/interaction/') && { method: 'POST', body: form }),
    });
    for (const cookie of response.headers.getSetCookie())
      cookies.set(cookie.split('=')[0]!, cookie.split(';')[0]!);
    const body = await response.text();
    const location = response.headers.get('location');
    if (!location) throw new Error(`The provider answered ${response.status}: ${body}`);
    url = new URL(location, url);
  }
  if (url === start) throw new Error(`${start.origin} is not this provider.`);
  return url;
}
