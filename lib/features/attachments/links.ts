import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Runtime } from '../runtime';

export const LINK_PREFIX = '/files/';
export const LINK_MS = 10 * 60_000;

type Purpose = 'download' | 'upload';
type Signer = Pick<Runtime, 'keyring' | 'publicUrl'>;

export interface Link {
  url: string;
  expiresAt: string;
}

// Hex, because the last character of base64 can be altered without changing what it decodes to.
function sign({ keyring }: Signer, purpose: Purpose | 'mark', text: string): string {
  return createHmac('sha256', keyring.tokenKey).update(`file ${purpose} ${text}`).digest('hex');
}

/** Part of every link to a conversation's files. Redacting it spoils a link that a server repeats in a later call. */
export function markOf(signer: Signer, conversationId: string): string {
  return sign(signer, 'mark', conversationId).slice(0, 32);
}

export function signLink(
  signer: Signer,
  purpose: Purpose,
  file: { id: string; conversationId: string | null },
  now = Date.now(),
): Link {
  const expires = Math.floor((now + LINK_MS) / 1000);
  const claim = `${file.id}-${expires}-${markOf(signer, file.conversationId ?? file.id)}`;
  return {
    url: `${signer.publicUrl}${LINK_PREFIX}${claim}-${sign(signer, purpose, claim)}`,
    expiresAt: new Date(expires * 1000).toISOString(),
  };
}

/** The id of the link's file, or null when the link has expired or was not signed as it stands. */
export function readLink(signer: Signer, purpose: Purpose, token: string, now = Date.now()): string | null {
  const [, claim, id, expires, signature] = /^((\w+)-(\d+)-\w+)-([0-9a-f]{64})$/.exec(token) ?? [];
  if (!claim || !id || !signature) return null;
  const isSigned = timingSafeEqual(Buffer.from(signature), Buffer.from(sign(signer, purpose, claim)));
  return isSigned && now < Number(expires) * 1000 ? id : null;
}
