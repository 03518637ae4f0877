// Loaded into the suite, whose mock servers would otherwise listen on every interface. Giving `listen` a host
// would make it asynchronous, and the suite reads the port at once, so the host is filled in one step later.
import { Server } from 'node:net';

const server = /** @type {any} */ (Server.prototype);
const bind = server._listen2;

/** @type {(this: Server, address: string | null, port: number, family: number, ...rest: unknown[]) => void} */
server._listen2 = function (address, port, family, ...rest) {
  bind.call(this, address ?? '127.0.0.1', port, address ? family : 4, ...rest);
};
