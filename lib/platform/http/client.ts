import type { Socket } from 'node:net';
import { TLSSocket } from 'node:tls';
import { promisify } from 'node:util';
import { getProxyForUrl } from 'proxy-from-env';
import { Agent, buildConnector, type Dispatcher } from 'undici';
import { LIMITS } from '../limits';
import { VERSION } from '../package';
import type { Network } from './addresses';
import { CONNECT_TIMEOUT_MS, dialDirectly, dialThrough, resolveWithSystem, type Dialer } from './dial';
import { allowedAddresses, bareHostname, checkUrl, type Resolver } from './guard';
import { connectFailure, exchangeFailure, NetworkError, tlsFailure } from './network-error';
import { Reply } from './reply';

export type Fetch = (input: string | URL | Request, init?: RequestInit) => Promise<Response>;

export interface GuardOptions {
  internalNetworks: readonly Network[];
  /** Origins that this process serves itself, each with the way to learn its loopback port. */
  ownServices?: ReadonlyMap<string, () => Promise<number>>;
  resolve?: Resolver;
  dial?: Dialer;
}

const MAX_REDIRECTS = 5;
/** These say that the request was not acted on. After a 302 or 303 it may have been. */
const MOVED = new Set([301, 307, 308]);
const REDIRECTS = new Set([...MOVED, 302, 303]);

/** The one way out. Every connection is made here, to an address that was checked just before. */
export class GuardedHttp {
  readonly #options: GuardOptions;
  readonly #agent: Agent;
  // Stated outright, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn verification off.
  readonly #secure = promisify(buildConnector({ rejectUnauthorized: true, timeout: CONNECT_TIMEOUT_MS }));

  constructor(options: GuardOptions) {
    this.#options = options;
    this.#agent = new Agent({
      headersTimeout: LIMITS.callMs + 10_000,
      bodyTimeout: LIMITS.callMs + 10_000,
      connect: ({ protocol, host }, callback) => {
        this.#connect(new URL(`${protocol}//${host}`)).then(
          (socket) => callback(null, socket),
          (error: Error) => callback(error, null),
        );
      },
    });
  }

  /** A `fetch` for string bodies, whose replies end at the size limit. Throws `NetworkError`. */
  readonly fetch: Fetch = (input, init) => this.#request(input, init, false);

  /** The same for long event streams: the size limit applies to each event. */
  readonly fetchStream: Fetch = (input, init) => this.#request(input, init, true);

  /** The addresses that a request to this URL may use. */
  async resolve(url: URL): Promise<string[]> {
    checkUrl(url);
    const { ownServices, internalNetworks, resolve = resolveWithSystem } = this.#options;
    return ownServices?.has(url.origin) ? ['127.0.0.1'] : allowedAddresses(url, internalNetworks, resolve);
  }

  /** Connects and hangs up. Answers the TLS version, or null for plain HTTP. */
  async handshake(url: URL): Promise<string | null> {
    const socket = await this.#connect(url);
    const version = socket instanceof TLSSocket ? socket.getProtocol() : null;
    socket.destroy();
    return version;
  }

  async close(): Promise<void> {
    await this.#agent.destroy();
  }

  async #connect(url: URL): Promise<Socket> {
    const addresses = await this.resolve(url);
    const isSecure = url.protocol === 'https:';
    const port =
      (await this.#options.ownServices?.get(url.origin)?.()) ?? Number(url.port || (isSecure ? 443 : 80));
    const proxy = isSecure && getProxyForUrl(url.origin);
    const dial = proxy ? dialThrough(new URL(proxy)) : (this.#options.dial ?? dialDirectly);
    const socket = await dial(addresses, port).catch((error: unknown) => {
      throw connectFailure(error, url.origin);
    });
    if (!isSecure) return socket;

    try {
      const target = {
        hostname: bareHostname(url),
        host: url.host,
        protocol: url.protocol,
        port: String(port),
      };
      return (await this.#secure({ ...target, httpSocket: socket })) as Socket;
    } catch (error) {
      socket.destroy();
      throw tlsFailure(error, url.origin);
    }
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
        answer = await this.#agent.request({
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
