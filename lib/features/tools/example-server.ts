import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import type * as OAuthOrders from '@/examples/orders/oauth/server.mjs';
import type * as Orders from '@/examples/orders/server.mjs';
import { packagePath } from '@/lib/platform/package';
import { callbackUrls } from '../grants/callback-urls';

export type ExampleMode = 'plain' | 'oauth';
type Server = ReturnType<typeof Orders.createOrdersServer>;

/** `.internal` names never resolve in public DNS. The guard maps these origins to the example's ports. */
export const EXAMPLE_URLS: Record<ExampleMode, URL> = {
  plain: new URL('http://orders.patchbay.internal/mcp'),
  oauth: new URL('http://orders-oauth.patchbay.internal/mcp'),
};

/** The one part of the example that a browser reaches, on Patchbay's own origin. */
export const EXAMPLE_SIGN_IN_PATH = '/example/authorize';

export function isExampleUrl(url: URL): boolean {
  return Object.values(EXAMPLE_URLS).some(({ origin }) => origin === url.origin);
}

/** The bundled order example. Each mode has a loopback port of its own, opened when it is first needed. */
export class ExampleServer {
  /** For the guard: each origin, with the way to learn its port. */
  readonly services: ReadonlyMap<string, () => Promise<number>> = new Map([
    [EXAMPLE_URLS.plain.origin, () => this.portOf('plain')],
    [EXAMPLE_URLS.oauth.origin, () => this.portOf('oauth')],
  ]);
  readonly #publicUrl: string;
  readonly #listening: Partial<Record<ExampleMode, Promise<Server>>> = {};

  constructor(publicUrl: string) {
    this.#publicUrl = publicUrl;
  }

  async portOf(mode: ExampleMode): Promise<number> {
    const server = await (this.#listening[mode] ??= this.#start(mode));
    return (server.address() as { port: number }).port;
  }

  async close(): Promise<void> {
    for (const server of await Promise.all(Object.values(this.#listening)))
      server.close().closeAllConnections();
  }

  async #start(mode: ExampleMode): Promise<Server> {
    const server = mode === 'plain' ? await plainServer() : await oauthServer(this.#publicUrl);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return server;
  }
}

function load<Module>(file: string): Promise<Module> {
  return import(pathToFileURL(packagePath('examples/orders', file)).href) as Promise<Module>;
}

async function plainServer(): Promise<Server> {
  const { createOrdersServer } = await load<typeof Orders>('server.mjs');
  // The example accepts only loopback names. No web page can send this one, since it never resolves.
  return createOrdersServer().prependListener('request', ({ headers }) => {
    if (headers.host === EXAMPLE_URLS.plain.host) headers.host = 'localhost';
  });
}

async function oauthServer(publicUrl: string): Promise<Server> {
  const { createOAuthServer } = await load<typeof OAuthOrders>('oauth/server.mjs');
  return createOAuthServer({
    origin: EXAMPLE_URLS.oauth.origin,
    signInUrl: publicUrl + EXAMPLE_SIGN_IN_PATH,
    // Any other address would make the sign-in page an open redirect on Patchbay's origin.
    acceptsRedirect: ({ href }) => Object.values(callbackUrls(publicUrl)).includes(href),
  });
}
