import { expect, test } from 'vitest';
import { readSettings } from '@/lib/platform/settings';
import { clientAddress } from './client-address';

const LISTED = { PATCHBAY_TRUSTED_PROXIES: '10.0.0.0/8' };
const BEHIND_TLS = { PATCHBAY_URL: 'https://patchbay.example.com' };

test.each([
  [{}, '10.0.0.1', '203.0.113.9', '10.0.0.1'],
  [LISTED, '10.0.0.1', '198.51.100.1, 203.0.113.9, 10.0.0.2', '203.0.113.9'],
  [LISTED, '203.0.113.5', '10.0.0.2', '203.0.113.5'],
  [LISTED, '10.0.0.1', '203.0.113.9:4711', '203.0.113.9'],
  [LISTED, '10.0.0.1', '[2001:db8::1]:4711', '2001:db8::1'],
  [BEHIND_TLS, '::ffff:127.0.0.1', '198.51.100.1, 203.0.113.9', '203.0.113.9'],
  [BEHIND_TLS, '10.0.0.1', '198.51.100.1, 10.0.0.2', '10.0.0.2'],
  [BEHIND_TLS, '10.0.0.1', undefined, '10.0.0.1'],
  [BEHIND_TLS, '203.0.113.5', '198.51.100.1', '203.0.113.5'],
  [{ ...BEHIND_TLS, ...LISTED }, '127.0.0.1', '198.51.100.1', '127.0.0.1'],
])(
  'with %j, a request from %s that is forwarded for %s counts as %s',
  (given, peer, forwardedFor, expected) => {
    expect(clientAddress(peer, forwardedFor, readSettings(given))).toBe(expected);
  },
);
