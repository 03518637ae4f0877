import { createOrdersServer } from './server.mjs';

const server = createOrdersServer();

server.listen(Number(process.env.PORT ?? 3100), '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`The order server is at http://127.0.0.1:${port}/mcp`);
});
