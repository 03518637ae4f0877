import { Readable } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { VERSION } from '../package';
import { Connections, type GuardOptions } from './connections';
import { Exchange, type OutboundRequest } from './exchange';
import { Reply } from './reply';
import type { TrustException } from './trust';

export type { GuardOptions };
type Init = Omit<RequestInit, 'body'> & { body?: RequestInit['body'] | Readable };
export type Fetch<Given = RequestInit> = (input: string | URL | Request, init?: Given) => Promise<Response>;

export const USER_AGENT = `patchbay/${VERSION}`;

/** The one way out. */
export class GuardedHttp {
  readonly #connections: Connections;
  readonly #toolId: string | undefined;

  constructor(network: GuardOptions | Connections, toolId?: string) {
    this.#connections = network instanceof Connections ? network : new Connections(network);
    this.#toolId = toolId;
  }

  /** A `fetch` whose replies end at the size limit. Throws `NetworkError`. */
  readonly fetch: Fetch<Init> = (input, init) => this.#fetch(input, init, 'whole');

  /** The same for long event streams: the size limit applies to each event. */
  readonly fetchStream: Fetch = (input, init) => this.#fetch(input, init, 'event');

  /** The same without the limit, for replies that are passed on as they come. */
  readonly download: Fetch = (input, init) => this.#fetch(input, init, 'none');

  open(request: OutboundRequest): Exchange {
    return new Exchange(this.#connections.poolFor(request.url, this.#toolId).agent, request);
  }

  /** The addresses that a request to this URL may use. */
  resolve(url: URL): Promise<string[]> {
    return this.#connections.resolve(url);
  }

  /** Connects and hangs up. Answers the TLS version, or null for plain HTTP. */
  async handshake(url: URL): Promise<string | null> {
    const socket = await this.#connections.poolFor(url, this.#toolId).connect(url);
    const version = socket instanceof TLSSocket ? socket.getProtocol() : null;
    socket.destroy();
    return version;
  }

  /** The client for one tool's requests, which that tool's own certificate exceptions also apply to. */
  forTool(toolId: string): GuardedHttp {
    return new GuardedHttp(this.#connections, toolId);
  }

  hasException(url: URL | string, toolId: string): boolean {
    return this.#connections.exceptionsFor(new URL(url), toolId).length > 0;
  }

  /** Replaces all certificate exceptions, and closes every connection that was made under one that is gone. */
  setExceptions(exceptions: readonly TrustException[]): Promise<void> {
    return this.#connections.setExceptions(exceptions);
  }

  close(): Promise<void> {
    return this.#connections.close();
  }

  async #fetch(
    input: Parameters<Fetch>[0],
    init: Init = {},
    limit: OutboundRequest['limit'],
  ): Promise<Response> {
    const { body = null, method = 'GET', signal } = init;
    const isSendable =
      body === null || typeof body === 'string' || body instanceof Uint8Array || body instanceof Readable;
    if (input instanceof Request || !isSendable) {
      throw new TypeError('The guarded client takes a URL, and text, bytes or a stream as the body.');
    }
    signal?.throwIfAborted();
    const headers = { 'user-agent': USER_AGENT, ...Object.fromEntries(new Headers(init.headers)) };
    const exchange = this.open({ url: new URL(input), method, headers, body, limit });
    const abort = (): void => exchange.abort(signal?.reason);
    const forget = (): void => signal?.removeEventListener('abort', abort);
    signal?.addEventListener('abort', abort);
    await exchange.answered.catch((error: unknown) => {
      forget();
      throw error;
    });
    return new Reply(exchange, forget);
  }
}
