import { errors, jwtVerify, SignJWT } from 'jose';
import type { Keyring } from '@/lib/platform/keyring';

const AUDIENCE = 'widget';
const CONTACT_SECONDS = 60 * 60;
/** A visitor has no backend to renew a token, and loses their history with it. */
const VISITOR_SECONDS = 30 * 24 * 60 * 60;

/** `sub` is the contact or the visitor. A contact's token without `inbox` holds for all of its organization's. */
export type Claims = { sub: string; org: string } & (
  | { kind: 'contact'; inbox?: string; version: number }
  | { kind: 'visitor'; inbox: string }
);

export interface IssuedToken {
  widgetToken: string;
  expiresAt: string;
}

export async function issueToken(keyring: Keyring, claims: Claims): Promise<IssuedToken> {
  const expires =
    Math.floor(Date.now() / 1000) + (claims.kind === 'contact' ? CONTACT_SECONDS : VISITOR_SECONDS);
  const widgetToken = await new SignJWT(claims)
    .setProtectedHeader({ alg: 'HS256', kid: keyring.keyId })
    .setAudience(AUDIENCE)
    .setExpirationTime(expires)
    .sign(keyring.tokenKey);
  return { widgetToken, expiresAt: new Date(expires * 1000).toISOString() };
}

export async function readToken(keyring: Keyring, token: string): Promise<Claims | 'expired' | 'invalid'> {
  try {
    const options = { audience: AUDIENCE, algorithms: ['HS256'], requiredClaims: ['kind', 'exp'] };
    return (await jwtVerify<Claims>(token, keyring.tokenKey, options)).payload;
  } catch (error) {
    if (!(error instanceof errors.JOSEError)) throw error;
    return error instanceof errors.JWTExpired ? 'expired' : 'invalid';
  }
}
