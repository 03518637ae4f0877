import { dialDirectly } from '@/lib/platform/http/dial';
import { startMcpServer } from '../support/mcp-servers';
import { startModelStandIn } from '../support/model-stand-in';
import { startOAuthServer } from '../support/oauth-server';

/** What stored data holds. Released data has these values for good, so none may change. */
export const STORED = {
  ordersUrl: 'http://orders.test:8001/mcp?key=url-key-0123456789',
  header: 'header-secret-0123456789',
  credential: 'credential-secret-0123456789',
  modelUrl: 'http://model.test:8002/v1',
  modelKey: 'sk-model-key-0123456789',
  clientId: 'configured-client',
  clientSecret: 'client-secret-0123456789',
  cardUri: 'ui://orders/order',
  cardHtml: '<h1>Order 注文</h1>',
  upload: 'Receipt 領収書\n',
  /** Its keys are out of order, and its text needs every kind of escape. */
  metadata: { zone: 'a\\b\t"c"\n雪 🍜', age: 'two', nested: 'true' },
};

export const SETTINGS = {
  PATCHBAY_URL: 'http://localhost:3000',
  PATCHBAY_RETENTION_DAYS: '36500',
  PATCHBAY_OIDC_ISSUER: 'https://id.example.com',
  PATCHBAY_OIDC_CLIENT_ID: 'patchbay',
};

const portOf = (url: string) => Number(new URL(url).port);

/** An OAuth server that goes by fixed names, and from its start knows the tokens that it once gave to `user`. */
async function startProvider(
  name: string,
  port: number,
  user: string,
  clientId: string,
  secret: string | null,
) {
  const server = await startOAuthServer();
  const { authority, resource } = server;
  const [origin, issuer] = [`http://${name}.test:${port}`, `http://login.${name}.test:${port + 1}`];
  const url = `${origin}/mcp`;
  resource.metadata = { resource: url, authorization_servers: [issuer] };
  resource.challenge = { resource_metadata: origin + resource.metadataPath };
  // No lifetime, so that stored tokens behave the same on any day.
  authority.settings.tokenSeconds = null;
  authority.settings.metadata = {
    issuer,
    authorization_endpoint: `${issuer}/authorize`,
    token_endpoint: `${issuer}/token`,
    registration_endpoint: `${issuer}/register`,
    revocation_endpoint: `${issuer}/revoke`,
  };

  const tokens = {
    access_token: `${name}-access-token-0123456789`,
    refresh_token: `${name}-refresh-token-0123456789`,
  };
  const issued = { user, clientId, scope: '' };
  authority.clients.set(clientId, secret);
  authority.accessTokens.set(tokens.access_token, { ...issued, expiresAt: Infinity });
  authority.refreshTokens.set(tokens.refresh_token, issued);
  authority.settings.tokenReply = (body, { params }) => (params.code ? { ...body, ...tokens } : body);

  const ports: [number, number][] = [
    [port, portOf(server.url)],
    [port + 1, portOf(authority.origin)],
  ];
  const signIn = (link: string) =>
    authority.authorize(link.replace(issuer, authority.origin), { login: user });
  return { ...server, url, ports, signIn };
}

export type Servers = Awaited<ReturnType<typeof startServers>>;

/** The servers that stored data names. They listen on free ports, to which `network` leads the stored ones. */
export async function startServers() {
  const orders = await startMcpServer(
    [
      {
        name: 'get_order',
        annotations: { readOnlyHint: true },
        _meta: { ui: { resourceUri: STORED.cardUri } },
      },
      { name: 'cancel_order', run: ({ order }) => `${order} is cancelled` },
    ],
    { [STORED.cardUri]: { text: STORED.cardHtml } },
  );
  const model = await startModelStandIn();
  const desk = await startProvider('desk', 8003, 'contact', 'client-1', null);
  const crm = await startProvider('crm', 8005, 'organization', STORED.clientId, STORED.clientSecret);
  const ports = new Map([
    [portOf(STORED.ordersUrl), portOf(orders.url)],
    [portOf(STORED.modelUrl), portOf(model.url)],
    ...desk.ports,
    ...crm.ports,
  ]);
  const resolve = async (hostname: string) => (hostname.endsWith('.test') ? ['127.0.0.1'] : []);
  return {
    orders,
    model,
    desk,
    crm,
    network: {
      resolve,
      dial: (addresses: string[], port: number) => dialDirectly(addresses, ports.get(port) ?? port),
    },
    close: () => Promise.all([orders, model, desk, crm].map((server) => server.close())),
  };
}
