import { isIP } from 'node:net';
import { judgeAddress, type AddressVerdict, type Network } from './addresses';
import { NetworkError, systemCode } from './network-error';

export type Resolver = (hostname: string) => Promise<string[]>;

const SETTING = 'PATCHBAY_INTERNAL_CIDRS';

/** What can be refused from the URL alone. */
export function checkUrl(url: URL): void {
  if (url.protocol !== 'https:' && url.protocol !== 'http:') {
    throw new NetworkError('not_allowed', 'The URL must start with https://.');
  }
  if (url.username || url.password) {
    throw new NetworkError(
      'not_allowed',
      'The URL holds a user name or password. Send credentials in a header instead.',
    );
  }
}

export function bareHostname(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}

/** The addresses of the URL's host that may be connected to. Never empty. */
export async function allowedAddresses(
  url: URL,
  internalNetworks: readonly Network[],
  resolve: Resolver,
): Promise<string[]> {
  const hostname = bareHostname(url);
  const isPlain = url.protocol === 'http:';
  if (isPlain && internalNetworks.length === 0 && !isIP(hostname)) throw plainHttpRefusal(url);

  const addresses = isIP(hostname) ? [hostname] : await addressesOf(hostname, resolve);
  const judged = addresses.map((address) => ({ address, verdict: judgeAddress(address, internalNetworks) }));
  const allowed = judged.filter(({ verdict }) => verdict === 'listed' || (verdict === 'public' && !isPlain));
  const [first] = judged;
  if (!first) throw noAddress(hostname);
  if (allowed.length === 0) throw refusal(url, first.address, first.verdict);
  return allowed.map(({ address }) => address);
}

async function addressesOf(hostname: string, resolve: Resolver): Promise<string[]> {
  try {
    return await resolve(hostname);
  } catch (error) {
    throw systemCode(error) === 'ENOTFOUND'
      ? noAddress(hostname)
      : new NetworkError(
          'dns',
          `The DNS lookup of ${hostname} failed (${systemCode(error)}). Check the host name, or try again.`,
        );
  }
}

function noAddress(hostname: string): NetworkError {
  return new NetworkError('dns', `DNS has no address for ${hostname}. Check the host name.`);
}

function plainHttpRefusal(url: URL): NetworkError {
  return new NetworkError(
    'not_allowed',
    `${url.origin} is not encrypted. Use https://; http:// is accepted only for an address inside ${SETTING}.`,
  );
}

function refusal(url: URL, address: string, verdict: AddressVerdict): NetworkError {
  if (verdict === 'public') return plainHttpRefusal(url);
  return new NetworkError(
    'not_allowed',
    verdict === 'link_local'
      ? `${url.origin} is at ${address}, a link-local address. Patchbay never connects to those, whatever ${SETTING} says.`
      : `${url.origin} is at ${address}, an internal address. The operator can allow it by adding it to ${SETTING}.`,
  );
}
