import { createServer } from 'node:http';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { sampleOrders } from './orders.mjs';
import { createMcpServer } from './tools.mjs';

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

/**
 * Serves MCP over Streamable HTTP at /mcp, without sessions. Each server has its own orders.
 * @returns {import('node:http').Server} Not yet listening.
 */
export function createOrdersServer() {
  const orders = sampleOrders();

  return createServer((request, response) => {
    // A web page can reach a local port too, by its address or by DNS rebinding.
    if (request.headers.origin || !LOOPBACK_HOST.test(request.headers.host ?? '')) {
      response.writeHead(403).end('Only programs on this machine may call this server.');
    } else if (request.url?.split('?')[0] !== '/mcp') {
      response.writeHead(404).end('The MCP endpoint is /mcp.');
    } else if (request.method !== 'POST') {
      response.writeHead(405, { allow: 'POST' }).end();
    } else {
      const server = createMcpServer(orders);
      const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
      response.on('close', () => void server.close());
      server
        .connect(transport)
        .then(() => transport.handleRequest(request, response))
        .catch((error) => {
          console.error(error);
          response.destroy();
        });
    }
  });
}
