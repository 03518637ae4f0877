import { createHmac } from 'node:crypto';
import { customAlphabet } from 'nanoid';
import type { Keyring } from '@/lib/platform/keyring';

/** How long a link lasts, and then how long its code does. */
export const FLOW_SECONDS = 10 * 60;

// Crockford's alphabet, which has no two characters that look alike.
const randomHalf = customAlphabet('0123456789ABCDEFGHJKMNPQRSTVWXYZ', 4);

export function newCode(): string {
  return `${randomHalf()}-${randomHalf()}`;
}

/** The same for every way of typing a code, full-width characters included. */
export function normalizeCode(typed: string): string {
  return typed
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[^0-9A-Z]/g, '')
    .replace(/O/g, '0')
    .replace(/[IL]/g, '1');
}

/** Keyed, because a code is short enough to be found from a plain hash. */
export function hashOf(keyring: Keyring, kind: 'state' | 'code', value: string): string {
  return createHmac('sha256', keyring.sessionSecret).update(`oauth ${kind} ${value}`).digest('base64url');
}
