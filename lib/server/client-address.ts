import { isInNetworks, parseNetwork } from '@/lib/platform/http/addresses';
import type { Settings } from '@/lib/platform/settings';

/** Carries the address to Next.js code, which cannot see the socket. The server always overwrites it. */
export const CLIENT_ADDRESS_HEADER = 'x-patchbay-client-address';

const PRIVATE = ['127.0.0.0/8', '10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '::1', 'fc00::/7'].flatMap(
  (text) => [parseNetwork(text)].filter((network) => network !== null),
);

/** Some proxies add the port, which differs for each connection. */
const withoutPort = (hop: string): string =>
  hop.trim().replace(/^(?:([\d.]+):\d+|\[(.+)\](?::\d+)?)$/, '$1$2');

/**
 * The nearest hop that is not a trusted proxy. What a client writes into `X-Forwarded-For` lies beyond it.
 * Patchbay speaks no TLS, so with an https:// address and no list, the private peer that connects is the proxy.
 */
export function clientAddress(
  peer: string,
  forwardedFor: string | undefined,
  {
    PATCHBAY_TRUSTED_PROXIES: proxies,
    PATCHBAY_URL: url,
  }: Pick<Settings, 'PATCHBAY_TRUSTED_PROXIES' | 'PATCHBAY_URL'>,
): string {
  if (!forwardedFor) return peer;
  const hops = forwardedFor.split(',').map(withoutPort);
  if (proxies.length > 0) return [...hops, peer].findLast((hop) => !isInNetworks(hop, proxies)) ?? peer;
  return (url?.startsWith('https:') && isInNetworks(peer, PRIVATE) && hops.at(-1)) || peer;
}
