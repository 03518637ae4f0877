import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';

export async function listenOnLoopback(
  handlerOrServer: ((...given: Parameters<RequestListener>) => unknown) | Server,
  scheme = 'http',
) {
  const server = typeof handlerOrServer === 'function' ? createServer(handlerOrServer) : handlerOrServer;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    server,
    port,
    origin: `${scheme}://127.0.0.1:${port}`,
    async close() {
      server.close().closeAllConnections();
    },
  };
}
