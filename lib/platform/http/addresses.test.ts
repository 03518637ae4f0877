import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judgeAddress, parseNetwork } from './addresses';

const networks = (...texts: string[]) => texts.map((text) => parseNetwork(text)!);

test.each([
  ['93.184.216.34', 'public'],
  ['2606:2800:220:1::1', 'public'],
  ['127.0.0.1', 'internal'],
  ['10.1.2.3', 'internal'],
  ['172.31.0.1', 'internal'],
  ['192.168.0.1', 'internal'],
  ['100.64.0.1', 'internal'],
  ['0.0.0.0', 'internal'],
  ['224.0.0.1', 'internal'],
  ['::', 'internal'],
  ['::1', 'internal'],
  ['::7f00:1', 'internal'],
  ['fd00::1', 'internal'],
  ['fec0::1', 'internal'],
  ['169.254.1.1', 'link_local'],
  ['fe80::1', 'link_local'],
])('%s is %s', (address, verdict) => {
  expect(judgeAddress(address, [])).toBe(verdict);
});

test('a listed network opens its addresses and no others, and never link-local ones', () => {
  expect(judgeAddress('10.1.2.3', networks('10.1.0.0/16'))).toBe('listed');
  expect(judgeAddress('10.2.2.3', networks('10.1.0.0/16', '::/0'))).toBe('internal');
  expect(judgeAddress('169.254.1.1', networks('0.0.0.0/0'))).toBe('link_local');
});

test('an IPv4 address is judged the same inside any IPv6 carrier', () => {
  const first = fc.oneof(
    fc.constantFrom([10, 0], [127, 0], [169, 254], [192, 168]),
    fc.tuple(fc.nat(255), fc.nat(255)),
  );
  fc.assert(
    fc.property(first, fc.nat(255), fc.nat(255), ([a, b], c, d) => {
      const groups = `${(a! * 256 + b!).toString(16)}:${(c * 256 + d).toString(16)}`;
      const listed = networks('10.0.0.0/8');
      for (const carried of [
        `::ffff:${groups}`,
        `::ffff:${a}.${b}.${c}.${d}`,
        `64:ff9b::${groups}`,
        `2002:${groups}::1`,
      ]) {
        expect(judgeAddress(carried, listed)).toBe(judgeAddress(`${a}.${b}.${c}.${d}`, listed));
      }
    }),
  );
});
