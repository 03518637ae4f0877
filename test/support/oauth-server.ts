import type { ServerResponse } from 'node:http';
import { startMcpServer, type FixtureTool, type Intercept, type SeenRequest } from './mcp-servers';
import { reply, startAuthority } from './oauth-authority';
import type { OidcProvider } from './oidc';
import type { RestClient } from './rest-client';

interface Holder {
  user: string;
  scope: string;
}

interface Provider {
  issuer: string;
  authorize: (url: string, visitor: { login?: string; deny?: boolean }) => Promise<URL>;
}

/** Opens a callback URL as a program does. */
export async function openCallback(url: URL | string, headers: Record<string, string> = {}) {
  const response = await fetch(url, { headers: { accept: 'application/json', ...headers } });
  return { status: response.status, headers: response.headers, body: (await response.json()) as any };
}

/** An MCP server that takes only this provider's tokens. Its `whoami` answers the token's user. */
async function startProtectedServer(
  provider: Provider,
  holderOf: (authorization: unknown) => Holder | undefined | Promise<Holder | undefined>,
  tools: FixtureTool[],
) {
  // Kept from the gate, since a token may run out while its call runs.
  const users = new Map<unknown, string>();
  /** The user of a call, from the second argument of a server tool's `run`. */
  const userOf = (extra: any) => users.get(extra.requestInfo.headers.authorization)!;
  const mcp = await startMcpServer([{ name: 'whoami', run: (_args, extra) => userOf(extra) }, ...tools]);
  const resource = {
    metadataPath: '/.well-known/oauth-protected-resource/mcp',
    metadata: { resource: mcp.url, authorization_servers: [provider.issuer] } as Record<string, unknown>,
    /** Laid over the parameters of `WWW-Authenticate`. */
    challenge: {} as Record<string, string | undefined>,
    /** The scope that a server tool takes, by its name. */
    scopes: {} as Record<string, string>,
    isOpen: (_seen: SeenRequest) => false,
    intercept: undefined as Intercept | undefined,
  };

  function refuse(response: ServerResponse, status: number, parameters: object) {
    const all = {
      realm: 'mcp',
      resource_metadata: mcp.origin + resource.metadataPath,
      ...resource.challenge,
      ...parameters,
    };
    const listed = Object.entries(all).flatMap(([name, value]) => (value ? [`${name}="${value}"`] : []));
    return reply(response.setHeader('www-authenticate', `Bearer ${listed.join(', ')}`), status, {});
  }

  mcp.intercept(async (seen, response) => {
    if (await resource.intercept?.(seen, response)) return true;
    if (seen.path === resource.metadataPath) return reply(response, 200, resource.metadata);
    if (seen.path.includes('/.well-known/')) return reply(response, 404, {});
    const holder = await holderOf(seen.headers.authorization);
    if (!holder) return !resource.isOpen(seen) && refuse(response, 401, {});
    users.set(seen.headers.authorization, holder.user);
    const scope = seen.message?.method === 'tools/call' && resource.scopes[seen.message.params.name];
    return (
      scope &&
      !holder.scope.split(' ').includes(scope) &&
      refuse(response, 403, { error: 'insufficient_scope', scope })
    );
  });

  return {
    url: mcp.url,
    mcp,
    /** How the MCP server is protected. It may be changed while it runs. */
    resource,
    userOf,
    /** Signs in at a link as this user, and answers the code that the callback gives. */
    codeFor,
    /** The whole flow over REST: for a contact, or without one for the organization. Answers the grant. */
    async connect(api: RestClient, toolId: string, user: string, contactId?: string) {
      const { url } = await api.create(`/tools/${toolId}/authorize`, { contactId });
      return api.create(`/tools/${toolId}/authorize/confirm`, { contactId, code: await codeFor(url, user) });
    },
  };

  async function codeFor(link: string, user: string, headers: Record<string, string> = {}): Promise<string> {
    const { status, body } = await openCallback(await provider.authorize(link, { login: user }), headers);
    if (status !== 200) throw new Error(`The callback answered ${status}: ${body.message}`);
    return body.code;
  }
}

export type OAuthServer = Awaited<ReturnType<typeof startOAuthServer>>;

/** A protected MCP server with a cheap authorization server of its own. `tools` come after `whoami`. */
export async function startOAuthServer(
  tools: FixtureTool[] = [],
  { tokenSeconds = 3600, issuerPath = '' } = {},
) {
  const authority = await startAuthority(issuerPath);
  authority.settings.tokenSeconds = tokenSeconds;
  const server = await startProtectedServer(authority, authority.holderOf, tools);
  return {
    ...server,
    authority,
    counts: authority.counts,
    expireTokens: authority.expireTokens,
    close: () => Promise.all([server.mcp.close(), authority.close()]),
  };
}

/** A protected MCP server behind a real provider. It takes only tokens that were issued for its own URL. */
export async function startServerBehind(oidc: OidcProvider, tools: FixtureTool[] = []) {
  async function holderOf(authorization: unknown): Promise<Holder | undefined> {
    const token = await oidc.provider.AccessToken.find(String(authorization).replace(/^Bearer /, ''));
    return token?.aud === server.url ? { user: token.accountId, scope: token.scope ?? '' } : undefined;
  }
  const server = await startProtectedServer(oidc, holderOf, tools);
  return { ...server, close: server.mcp.close };
}
