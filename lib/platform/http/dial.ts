import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { connect, isIP, isIPv6, type Socket } from 'node:net';
import { Client } from 'undici';
import { NetworkError } from './network-error';

/** Opens a TCP connection to one of these addresses, and to nothing else. */
export type Dialer = (addresses: string[], port: number) => Promise<Socket>;

export const CONNECT_TIMEOUT_MS = 10_000;

export async function resolveWithSystem(hostname: string): Promise<string[]> {
  return (await lookup(hostname, { all: true })).map(({ address }) => address);
}

export const dialDirectly: Dialer = async (addresses, port) => {
  const candidates = addresses.map((address) => ({ address, family: isIP(address) }));
  const socket = connect({
    // Node tries the addresses in turn only when they come from a lookup, so it is given a name to look up.
    host: 'checked.invalid',
    lookup: (_hostname, _options, answer) => process.nextTick(answer, null, candidates),
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: 1000,
    port,
    noDelay: true,
    keepAlive: true,
    keepAliveInitialDelay: 60_000,
  });
  const timer = setTimeout(
    () => socket.destroy(Object.assign(new Error('timeout'), { code: 'ETIMEDOUT' })),
    CONNECT_TIMEOUT_MS,
  );
  try {
    await once(socket, 'connect');
    return socket;
  } finally {
    clearTimeout(timer);
  }
};

/** Asks the proxy for the checked address and not for the name, which it might resolve differently. */
export function dialThrough(proxy: URL): Dialer {
  const login = `${decodeURIComponent(proxy.username)}:${decodeURIComponent(proxy.password)}`;
  const authorization = proxy.username && {
    'proxy-authorization': `Basic ${Buffer.from(login).toString('base64')}`,
  };

  return async (addresses, port) => {
    const address = addresses.find((candidate) => !isIPv6(candidate)) ?? `[${addresses[0]}]`;
    const target = `${address}:${port}`;
    const client = new Client(proxy.origin, { headersTimeout: CONNECT_TIMEOUT_MS });
    try {
      const { statusCode, socket } = await client.connect({
        path: target,
        headers: { host: target, ...authorization },
      });
      if (statusCode === 200) return socket as Socket;
      socket.on('error', () => {}).destroy();
      throw new NetworkError(
        'connect',
        `The proxy in HTTPS_PROXY answered HTTP ${statusCode} for ${target}.`,
      );
    } catch (error) {
      throw error instanceof NetworkError
        ? error
        : new NetworkError('connect', 'The proxy in HTTPS_PROXY cannot be reached.');
    } finally {
      void client.close();
    }
  };
}
