import { createHmac, timingSafeEqual } from 'node:crypto';

const SANDBOX_PATH = '/cards/sandbox';

function signatureOf(secret: string, origins: string): Buffer {
  return createHmac('sha256', secret).update(`card sandbox origins\n${origins}`).digest();
}

/** The sandbox page has no session to go by, so its address carries the origins, signed. */
export function sandboxPath(secret: string, allowedOrigins: readonly string[]): string {
  if (allowedOrigins.length === 0) return SANDBOX_PATH;
  const origins = allowedOrigins.join(' ');
  const signature = signatureOf(secret, origins).toString('base64url');
  return `${SANDBOX_PATH}?${new URLSearchParams({ origins, signature })}`;
}

/** None, unless this instance signed exactly these. */
export function signedOriginsIn(secret: string, query: URLSearchParams): string[] {
  const origins = query.get('origins') ?? '';
  const given = Buffer.from(query.get('signature') ?? '', 'base64url');
  const expected = signatureOf(secret, origins);
  return given.length === expected.length && timingSafeEqual(given, expected) ? origins.split(' ') : [];
}
