import { once, setMaxListeners } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ConsoleHost } from '@/lib/api/console-host';
import { RestApi } from '@/lib/api/rest';
import { isClaimed } from '@/lib/features/members/setup';
import type { Runtime } from '@/lib/features/runtime';
import { watchFailures } from '@/lib/features/tools/watch-failures';
import { Gateway } from '@/lib/gateway/gateway';
import { messageOf } from '@/lib/platform/errors';
import { systemCode } from '@/lib/platform/http/network-error';
import type { Settings } from '@/lib/platform/settings';
import { StartError } from '@/lib/platform/start-error';
import { createConsoleHost } from './create-console-host';
import { createRuntime, type RuntimeOptions } from './create-runtime';
import { dispatcher, type Handler } from './dispatch';
import { withHealth } from './health';
import { observeRequests } from './observe-requests';
import { OpenRequests } from './open-requests';
import { keepUp } from './upkeep';

export interface ServeOptions extends RuntimeOptions {
  startConsole: (host: ConsoleHost, server: Server, port: number, log: Runtime['log']) => Promise<Handler>;
}

export interface Serving {
  runtime: Runtime;
  port: number;
  publicUrl: string;
  /** Null once the instance has been claimed. */
  setupUrl: string | null;
  /** Takes no new requests, finishes running ones, then closes everything. `linger` spares a proxy's last requests. */
  close: (options?: { linger: boolean }) => Promise<void>;
}

// Longer than the idle timeout of common load balancers, so that they close a connection and we do not.
const KEEP_ALIVE_MS = 75_000;
const STALLED_MS = 5000;
const LINGER_MS = 1000;

export async function serve(options: ServeOptions): Promise<Serving> {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  const stopping = new AbortController();
  // Every job of the upkeep listens for it.
  setMaxListeners(0, stopping.signal);
  const requests = new OpenRequests(server);
  let finishWork = async (): Promise<unknown> => null;
  let closeRuntime = async (): Promise<void> => {};

  /** Calls and replies take what they need. A request that is still open well after them has stalled. */
  async function stalled(signal: AbortSignal): Promise<void> {
    await finishWork();
    await sleep(STALLED_MS, undefined, { signal });
    // Connections that were kept alive may have brought more work meanwhile.
    server.closeIdleConnections();
    await finishWork();
    await sleep(LINGER_MS, undefined, { signal });
  }

  async function close({ linger } = { linger: false }): Promise<void> {
    stopping.abort();
    requests.stopListening();
    const finished = new AbortController();
    await Promise.race([requests.finished(linger ? LINGER_MS : 0), stalled(finished.signal)]);
    finished.abort();
    requests.dropConnections();
    await closeRuntime();
  }

  // Listening comes first, because with PORT=0 the public address is not known before.
  const port = await listen(server, options.settings);
  const publicUrl = options.settings.PATCHBAY_URL ?? `http://localhost:${port}`;
  const started = createRuntime(options, publicUrl).then(({ runtime, close: closeIt }) => {
    closeRuntime = closeIt;
    finishWork = () => runtime.replies.drain().then(() => runtime.calls.drain());
    const rest = new RestApi(runtime);
    const consoleHandler = options.startConsole(createConsoleHost(runtime, rest), server, port, runtime.log);
    const gateway = new Gateway(runtime);
    stopping.signal.addEventListener('abort', () => gateway.stopAsking());
    const handle = withHealth(runtime, dispatcher(runtime, rest, consoleHandler, gateway), {
      ready: consoleHandler,
      stopping: stopping.signal,
    });
    const dispatch = observeRequests(runtime, handle);
    return { runtime, consoleHandler, dispatch };
  });

  server.on('request', (request, response) => {
    started.then(({ dispatch }) => dispatch(request, response)).catch(() => response.destroy());
  });

  try {
    const { runtime, consoleHandler } = await started;
    await consoleHandler;
    void keepUp(runtime, stopping.signal);
    watchFailures(runtime, stopping.signal);
    const setupUrl = (await isClaimed(runtime)) ? null : `${publicUrl}/setup?token=${runtime.setupToken}`;
    return { runtime, port, publicUrl, setupUrl, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function listen(server: Server, { PORT, PATCHBAY_HOST }: Settings): Promise<number> {
  try {
    await once(server.listen(PORT, PATCHBAY_HOST), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    throw new StartError(
      systemCode(error) === 'EADDRINUSE'
        ? `PORT ${PORT} is in use. Stop what is using it, or set another PORT.`
        : `Cannot listen on PATCHBAY_HOST ${PATCHBAY_HOST} and PORT ${PORT}: ${messageOf(error)}`,
    );
  }
}
