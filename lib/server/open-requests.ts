import { EventEmitter, once } from 'node:events';
import type { Server, ServerResponse } from 'node:http';
import { Server as Listener } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** The requests that a server is answering, so that it can stop without cutting one off. */
export class OpenRequests {
  readonly #responses = new Set<ServerResponse>();
  readonly #events = new EventEmitter<{ idle: [] }>();
  #closed: Promise<unknown> | undefined;

  constructor(private readonly server: Server) {
    server.on('request', (_request, response) => {
      this.#responses.add(response);
      if (this.#closed) response.shouldKeepAlive = false;
      response.once('close', () => {
        this.#responses.delete(response);
        if (this.#closed && this.#responses.size === 0) this.#events.emit('idle');
      });
    });
  }

  /** Refuses new connections, and has each of the others end with its next answer. */
  stopListening(): void {
    if (this.#closed) return;
    // The HTTP server's own `close` would also drop the idle ones, and with them a request that is on its way.
    this.#closed = new Promise((resolve) => Listener.prototype.close.call(this.server, resolve));
    for (const response of this.#responses) response.shouldKeepAlive = false;
  }

  /**
   * Resolves once no request is open. A proxy cannot tell whether a request was acted on if its connection was
   * closed under it, so connections that are kept alive get `lingerMs` to bring their last one.
   */
  async finished(lingerMs: number): Promise<void> {
    await this.#idle();
    if (lingerMs > 0) await Promise.race([this.#closed, sleep(lingerMs, undefined, { ref: false })]);
    await this.#idle();
  }

  dropConnections(): void {
    this.server.close().closeAllConnections();
  }

  async #idle(): Promise<void> {
    if (this.#responses.size > 0) await once(this.#events, 'idle');
  }
}
