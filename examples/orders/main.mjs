import { parseArgs } from 'node:util';
import { createOAuthServer } from './oauth/server.mjs';
import { createOrdersServer } from './server.mjs';

const { oauth } = parseArgs({ options: { oauth: { type: 'boolean' } } }).values;
const server = oauth ? createOAuthServer() : createOrdersServer();

server.listen(Number(process.env.PORT ?? 3100), '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`The order server is at http://127.0.0.1:${port}/mcp${oauth ? ', behind OAuth' : ''}`);
});
