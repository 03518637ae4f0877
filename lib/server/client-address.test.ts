import { expect, test } from 'vitest';
import { parseNetwork } from '@/lib/platform/http/addresses';
import { clientAddress } from './client-address';

test('X-Forwarded-For counts only as far as trusted proxies wrote it', () => {
  const proxies = [parseNetwork('10.0.0.0/8')!];
  expect(clientAddress('10.0.0.1', '203.0.113.9', [])).toBe('10.0.0.1');
  expect(clientAddress('10.0.0.1', '198.51.100.1, 203.0.113.9, 10.0.0.2', proxies)).toBe('203.0.113.9');
  expect(clientAddress('203.0.113.5', '10.0.0.2', proxies)).toBe('203.0.113.5');
});
