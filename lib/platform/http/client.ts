import { TLSSocket } from 'node:tls';
import type { Dispatcher } from 'undici';
import { VERSION } from '../package';
import { Connections, type GuardOptions } from './connections';
import { checkUrl } from './guard';
import { exchangeFailure, NetworkError } from './network-error';
import { Reply } from './reply';
import type { TrustException } from './trust';

export type { GuardOptions };
export type Fetch = (input: string | URL | Request, init?: RequestInit) => Promise<Response>;

const MAX_REDIRECTS = 5;
/** These say that the request was not acted on. After a 302 or 303 it may have been. */
const MOVED = new Set([301, 307, 308]);
const REDIRECTS = new Set([...MOVED, 302, 303]);

/** The one way out. */
export class GuardedHttp {
  readonly #connections: Connections;
  readonly #toolId: string | undefined;

  constructor(network: GuardOptions | Connections, toolId?: string) {
    this.#connections = network instanceof Connections ? network : new Connections(network);
    this.#toolId = toolId;
  }

  /** A `fetch` for string bodies, whose replies end at the size limit. Throws `NetworkError`. */
  readonly fetch: Fetch = (input, init) => this.#request(input, init, false);

  /** The same for long event streams: the size limit applies to each event. */
  readonly fetchStream: Fetch = (input, init) => this.#request(input, init, true);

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

  async #request(
    input: Parameters<Fetch>[0],
    init: RequestInit = {},
    limitEachEvent: boolean,
  ): Promise<Response> {
    const { body = null, signal } = init;
    if (input instanceof Request || (body !== null && typeof body !== 'string')) {
      throw new TypeError('The guarded client takes a URL and a string body.');
    }
    let url = input instanceof URL ? input : new URL(input);
    const { origin } = url;
    const method = init.method ?? 'GET';
    const given = init.headers instanceof Headers ? init.headers : new Headers(init.headers);
    const headers = { 'user-agent': `patchbay/${VERSION}`, ...Object.fromEntries(given) };

    for (let redirects = 0; ; redirects++) {
      checkUrl(url);
      let answer: Dispatcher.ResponseData;
      try {
        answer = await this.#connections.poolFor(url, this.#toolId).agent.request({
          origin,
          path: url.pathname + url.search,
          method,
          headers,
          body,
          signal,
        });
      } catch (error) {
        throw signal?.aborted ? error : exchangeFailure(error, origin);
      }
      const { location } = answer.headers;
      if (!REDIRECTS.has(answer.statusCode) || typeof location !== 'string') {
        return new Reply(answer, { origin, signal, limitEachEvent });
      }
      void answer.body.dump().catch(() => {});
      url = redirectTarget(url, location, {
        redirects,
        mayResend: method === 'GET' || MOVED.has(answer.statusCode),
      });
    }
  }
}

function redirectTarget(from: URL, location: string, state: { redirects: number; mayResend: boolean }): URL {
  const stop = (why: string): NetworkError =>
    new NetworkError('redirect', `${from.origin} ${why}`, !state.mayResend);
  const target = URL.parse(location, from.href);
  if (!target) throw stop('redirects to something that is not a URL.');
  if (target.origin !== from.origin) {
    throw stop(
      `redirects to another origin, ${target.origin}. That is never followed: if it is right, use it as the URL.`,
    );
  }
  if (!state.mayResend) throw stop('redirects to a page, perhaps for signing in, instead of replying.');
  if (state.redirects === MAX_REDIRECTS) throw stop(`redirects more than ${MAX_REDIRECTS} times.`);
  return target;
}
