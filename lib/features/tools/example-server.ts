import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import type * as Orders from '@/examples/orders/server.mjs';
import { packagePath } from '@/lib/platform/package';

/** `.internal` names never resolve in public DNS. The guard maps this one origin to the example's port. */
export const EXAMPLE_URL = new URL('http://orders.patchbay.internal/mcp');

/** The bundled order example, on a loopback port of its own, started when it is first needed. */
export class ExampleServer {
  #listening: Promise<ReturnType<typeof Orders.createOrdersServer>> | undefined;

  readonly port = async (): Promise<number> => {
    const server = await (this.#listening ??= start());
    return (server.address() as { port: number }).port;
  };

  async close(): Promise<void> {
    (await this.#listening)?.close().closeAllConnections();
  }
}

async function start(): Promise<ReturnType<typeof Orders.createOrdersServer>> {
  const orders = (await import(
    pathToFileURL(packagePath('examples/orders/server.mjs')).href
  )) as typeof Orders;
  const server = orders.createOrdersServer().listen(0, '127.0.0.1');
  // The example accepts only loopback names. No web page can send this one, since it never resolves.
  server.prependListener('request', ({ headers }) => {
    if (headers.host === EXAMPLE_URL.host) headers.host = 'localhost';
  });
  await once(server, 'listening');
  return server;
}
