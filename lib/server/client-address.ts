import { isInNetworks, type Network } from '@/lib/platform/http/addresses';

/** Carries the address to Next.js code, which cannot see the socket. The server always overwrites it. */
export const CLIENT_ADDRESS_HEADER = 'x-patchbay-client-address';

/** The nearest hop that is not a trusted proxy. What a client writes into `X-Forwarded-For` lies beyond it. */
export function clientAddress(
  peer: string,
  forwardedFor: string | undefined,
  trustedProxies: readonly Network[],
): string {
  const hops = [...(forwardedFor?.split(',') ?? []), peer].map((hop) => hop.trim());
  return hops.findLast((hop) => !isInNetworks(hop, trustedProxies)) ?? peer;
}
