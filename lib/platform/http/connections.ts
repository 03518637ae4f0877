import type { Socket } from 'node:net';
import { getProxyForUrl } from 'proxy-from-env';
import { Agent } from 'undici';
import { LIMITS } from '../limits';
import type { Network } from './addresses';
import { dialDirectly, dialThrough, resolveWithSystem, type Dialer } from './dial';
import { allowedAddresses, checkUrl, type Resolver } from './guard';
import { connectFailure, tlsFailure } from './network-error';
import { securerFor, trustedName, type Securer, type TrustException } from './trust';

export interface GuardOptions {
  internalNetworks: readonly Network[];
  /** Origins that this process serves itself, each with the way to learn its loopback port. */
  ownServices?: ReadonlyMap<string, () => Promise<number>>;
  resolve?: Resolver;
  dial?: Dialer;
}

interface Pool {
  exceptionIds: string[];
  agent: Agent;
  connect: (url: URL) => Promise<Socket>;
}

/** Every connection is made here, to an address that was checked just before. */
export class Connections {
  readonly #options: GuardOptions;
  readonly #strict: Pool;
  /** One pool for each set of exceptions, so that a connection that one of them let in serves nobody else. */
  readonly #excepted = new Map<string, Pool>();
  #exceptions: readonly TrustException[] = [];

  constructor(options: GuardOptions) {
    this.#options = options;
    this.#strict = this.#newPool([]);
  }

  async resolve(url: URL): Promise<string[]> {
    checkUrl(url);
    const { ownServices, internalNetworks, resolve = resolveWithSystem } = this.#options;
    return ownServices?.has(url.origin) ? ['127.0.0.1'] : allowedAddresses(url, internalNetworks, resolve);
  }

  exceptionsFor(url: URL, toolId: string | undefined): TrustException[] {
    return this.#exceptions.filter(
      (exception) =>
        url.protocol === 'https:' &&
        (exception.toolId === null || exception.toolId === toolId) &&
        exception.hostname === trustedName(url),
    );
  }

  poolFor(url: URL, toolId: string | undefined): Pool {
    const exceptions = this.exceptionsFor(url, toolId);
    if (exceptions.length === 0) return this.#strict;
    const key = exceptions.map(({ id }) => id).join();
    const pool = this.#excepted.get(key) ?? this.#newPool(exceptions);
    this.#excepted.set(key, pool);
    return pool;
  }

  async setExceptions(exceptions: readonly TrustException[]): Promise<void> {
    this.#exceptions = exceptions;
    const kept = new Set(exceptions.map(({ id }) => id));
    const outdated = [...this.#excepted].filter(([, pool]) => pool.exceptionIds.some((id) => !kept.has(id)));
    for (const [key] of outdated) this.#excepted.delete(key);
    await Promise.all(outdated.map(([, pool]) => pool.agent.destroy()));
  }

  async close(): Promise<void> {
    await Promise.all([this.setExceptions([]), this.#strict.agent.destroy()]);
  }

  #newPool(exceptions: TrustException[]): Pool {
    const secure = securerFor(exceptions);
    const connect = (url: URL): Promise<Socket> => this.#connect(url, secure);
    const agent = new Agent({
      headersTimeout: LIMITS.callMs + 10_000,
      bodyTimeout: LIMITS.callMs + 10_000,
      connect: ({ protocol, host }, callback) => {
        connect(new URL(`${protocol}//${host}`)).then(
          (socket) => callback(null, socket),
          (error: Error) => callback(error, null),
        );
      },
    });
    return { exceptionIds: exceptions.map(({ id }) => id), agent, connect };
  }

  async #connect(url: URL, secure: Securer): Promise<Socket> {
    const addresses = await this.resolve(url);
    const isSecure = url.protocol === 'https:';
    const port =
      (await this.#options.ownServices?.get(url.origin)?.()) ?? Number(url.port || (isSecure ? 443 : 80));
    // The library would fall back to ALL_PROXY, which often names a SOCKS proxy.
    const hasProxy = process.env['https_proxy'] || process.env['HTTPS_PROXY'];
    const proxy = isSecure && hasProxy && getProxyForUrl(url.origin);
    const dial = proxy ? dialThrough(new URL(proxy)) : (this.#options.dial ?? dialDirectly);
    const socket = await dial(addresses, port).catch((error: unknown) => {
      throw connectFailure(error, url.origin);
    });
    if (!isSecure) return socket;

    try {
      return await secure(socket, url, port);
    } catch (error) {
      socket.destroy();
      throw tlsFailure(error, url.origin);
    }
  }
}
