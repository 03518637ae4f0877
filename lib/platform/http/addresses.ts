import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;
export type Network = [base: Address, prefixLength: number];
export type AddressVerdict = 'public' | 'listed' | 'internal' | 'link_local';

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3');
/** IPv6 ranges that carry an IPv4 address, and the byte at which it starts. */
const CARRIERS: [Network, number][] = [
  [ipaddr.parseCIDR('::ffff:0:0/96'), 12],
  [ipaddr.parseCIDR('::ffff:0:0:0/96'), 12],
  [ipaddr.parseCIDR('64:ff9b::/96'), 12],
  [ipaddr.parseCIDR('2002::/16'), 2],
];

/** A network in CIDR form, or a single address. Shorthands such as `10/8` are refused as ambiguous. */
export function parseNetwork(text: string): Network | null {
  const [base = '', length] = text.split('/');
  if (!ipaddr.IPv4.isValidFourPartDecimal(base) && !ipaddr.IPv6.isValid(base)) return null;
  const cidr = length === undefined ? `${base}/${base.includes(':') ? 128 : 32}` : text;
  return ipaddr.isValidCIDR(cidr) ? ipaddr.parseCIDR(cidr) : null;
}

function within(address: Address, [base, prefixLength]: Network): boolean {
  return address.kind() === base.kind() && address.match(base, prefixLength);
}

function plainAddress(text: string): Address {
  const address = ipaddr.parse(text);
  const start = CARRIERS.find(([range]) => within(address, range))?.[1];
  return start === undefined ? address : ipaddr.fromByteArray(address.toByteArray().slice(start, start + 4));
}

export function isInNetworks(text: string, networks: readonly Network[]): boolean {
  return ipaddr.isValid(text) && networks.some((network) => within(plainAddress(text), network));
}

export function judgeAddress(text: string, internalNetworks: readonly Network[]): AddressVerdict {
  const address = plainAddress(text);
  if (address.range() === 'linkLocal') return 'link_local';
  if (isInNetworks(text, internalNetworks)) return 'listed';
  const isGlobal = address.kind() === 'ipv4' || within(address, GLOBAL_UNICAST);
  return isGlobal && address.range() === 'unicast' ? 'public' : 'internal';
}
