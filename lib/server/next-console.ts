import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import { shareConsoleHost, type ConsoleHost } from '@/lib/api/console-host';
import { packagePath } from '@/lib/platform/package';
import { sendConsoleToLog } from './console-to-log';
import type { Handler } from './dispatch';

const ANY_ADDRESS = ['0.0.0.0', '::'];

/** Starts Next.js inside this process, and answers its request handler. */
export async function startConsole(
  host: ConsoleHost,
  httpServer: Server,
  port: number,
  log: Logger,
): Promise<Handler> {
  const dev = process.env.NODE_ENV === 'development';
  if (!dev) sendConsoleToLog(log);
  shareConsoleHost(host);
  // Next.js fetches the page that an action redirects to from itself. Its own server tells it where in this way;
  // left to guess, it would try https behind a TLS proxy.
  const { address, family } = httpServer.address() as AddressInfo;
  const ownAddress = ANY_ADDRESS.includes(address)
    ? '127.0.0.1'
    : family === 'IPv6'
      ? `[${address}]`
      : address;
  process.env['__NEXT_PRIVATE_ORIGIN'] = `http://${ownAddress}:${port}`;

  const { default: next } = await import('next');
  const app = next({ dir: packagePath(), dev, httpServer, port });
  await app.prepare();
  return app.getRequestHandler();
}
