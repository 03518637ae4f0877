import type { Server } from 'node:http';
import { shareConsoleHost, type ConsoleHost } from '@/lib/api/console-host';
import { packagePath } from '@/lib/platform/package';
import type { Handler } from './dispatch';

/** Starts Next.js inside this process, and answers its request handler. */
export async function startConsole(host: ConsoleHost, httpServer: Server, port: number): Promise<Handler> {
  shareConsoleHost(host);
  const { default: next } = await import('next');
  const app = next({ dir: packagePath(), dev: process.env.NODE_ENV === 'development', httpServer, port });
  await app.prepare();
  return app.getRequestHandler();
}
