import { createHmac, randomBytes } from 'node:crypto';
import type { Bus } from '@/lib/platform/bus';
import type { Keyring } from '@/lib/platform/keyring';

const BYTES = 24;

/** New at each start of a lone server. Replicas derive theirs from the root secret, so each accepts the others' link. */
export function setupTokenOf(keyring: Keyring, { isShared }: Bus): string {
  if (!isShared) return randomBytes(BYTES).toString('hex');
  return createHmac('sha256', keyring.tokenKey).update('setup link').digest().toString('hex', 0, BYTES);
}
