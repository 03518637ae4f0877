import { randomUUID } from 'node:crypto';
import { encode } from 'next-auth/jwt';
import type { Instance } from '../support/instance';
import type { FixtureTool } from '../support/mcp-servers';
import { openCallback, startOAuthServer, type OAuthServer } from '../support/oauth-server';
import { closedAfterTest } from '../support/suite';

export const paramsOf = (url: string) => Object.fromEntries(new URL(url).searchParams);

export const addContact = async ({ api }: Pick<Instance, 'api'>): Promise<string> =>
  (await api.create('/contacts', { name: 'Customer', sourceId: randomUUID() })).id;

/** The headers of a browser with this session. */
export async function cookieOf({ host }: Instance, { sessionId }: { sessionId: string }) {
  const salt = 'patchbay.session';
  return {
    cookie: `${salt}=${await encode({ token: { sub: sessionId }, secret: host.sessionSecret, salt })}`,
  };
}

interface Options {
  authSubject?: 'shared' | 'contact' | 'member';
  tools?: FixtureTool[];
  issuerPath?: string;
  /** Bends the servers before the tool is added. */
  arrange?: (server: OAuthServer) => unknown;
  registry?: (server: OAuthServer) => object;
  url?: (server: OAuthServer) => string;
}

/** A protected server, added as a tool with one contact. By default it is a `contact` tool. */
export async function addProtected(instance: Pick<Instance, 'api' | 'runtime'>, options: Options = {}) {
  const { api, runtime } = instance;
  const { authSubject = 'contact' } = options;
  const server = closedAfterTest(await startOAuthServer(options.tools, options));
  await options.arrange?.(server);
  const mcpUrl = options.url?.(server) ?? server.url;
  const entry =
    options.registry &&
    (await api.create('/mcp/private-registry', {
      name: 'Entry',
      remoteMcpUrl: mcpUrl,
      authType: 'oauth',
      ...options.registry(server),
    }));
  const tool = await api.create('/tools', { displayName: 'Desk', mcpUrl, authSubject });
  const path = `/tools/${tool.id}`;
  const contactId = authSubject === 'contact' ? await addContact(instance) : undefined;
  const start = (more: object = {}) => api.post(`${path}/authorize`, { contactId, ...more });
  const link = async (more: object = {}): Promise<string> =>
    (await api.create(`${path}/authorize`, { contactId, ...more })).url;
  const call = (name = 'whoami', more: object = {}) =>
    api.post(`${path}/call`, { name, arguments: {}, contactId, ...more });

  return {
    ...server,
    tool,
    path,
    contactId,
    start,
    link,
    call,
    changeEntry: (changes: object) => api.patch(`/mcp/private-registry/${entry.id}`, changes),
    /** Signs in at a new link, and opens the callback. */
    signIn: async (visitor = {}) => openCallback(await server.authority.authorize(await link(), visitor)),
    confirm: (code: string, more: object = {}) =>
      api.post(`${path}/authorize/confirm`, { contactId, code, ...more }),
    connectAs: (user = 'ada') => server.connect(api, tool.id, user, contactId),
    /** The user that the server sees, or the code of the error. */
    async whoami(more: object = {}): Promise<string> {
      const { body } = await call('whoami', more);
      return body.modelText ?? body.code;
    },
    grants: async () => (await api.get(`${path}/grants`)).body.results as any[],
    expireFlows: () =>
      runtime.db.authorizationFlow.updateMany({
        where: { toolId: tool.id },
        data: { expiresAt: new Date(0) },
      }),
  };
}
