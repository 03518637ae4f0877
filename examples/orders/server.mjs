import { createServer } from 'node:http';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { sampleOrders } from './orders.mjs';
import { createMcpServer } from './tools.mjs';

/** @import { IncomingMessage, Server, ServerResponse } from 'node:http' */

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

/**
 * Serves MCP at /mcp to any program on this machine. Each server has its own orders.
 * @returns {Server} Not yet listening.
 */
export function createOrdersServer() {
  const orders = sampleOrders();

  return createServer((request, response) => {
    // A web page can reach a local port too, by its address or by DNS rebinding.
    if (request.headers.origin || !LOOPBACK_HOST.test(request.headers.host ?? '')) {
      response.writeHead(403).end('Only programs on this machine may call this server.');
    } else if (request.url?.split('?')[0] !== '/mcp') {
      response.writeHead(404).end('The MCP endpoint is /mcp.');
    } else {
      answerMcp(orders, request, response);
    }
  });
}

/**
 * Answers one request over Streamable HTTP, without a session.
 * @param {import('./orders.mjs').Order[]} orders All that this caller may see.
 * @param {IncomingMessage & { body?: unknown }} request With `body` if that has been read already.
 * @param {ServerResponse} response
 */
export function answerMcp(orders, request, response) {
  if (request.method !== 'POST') return void response.writeHead(405, { allow: 'POST' }).end();
  const server = createMcpServer(orders);
  const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
  response.on('close', () => void server.close());
  server
    .connect(transport)
    .then(() => transport.handleRequest(request, response, request.body))
    .catch((error) => {
      console.error(error);
      response.destroy();
    });
}
