import type { Transaction } from '@/lib/platform/database/client';
import { PatchbayError } from '@/lib/platform/errors';
import type { Actor } from '../scope';
import { roleCovers, type Role } from './roles';

/**
 * Nobody grants or touches a role above their own. The actor's role is read again inside the transaction, so
 * that a request which was under way when its sender lost that role changes nothing.
 */
export async function requireAuthority(tx: Transaction, actor: Actor, ...roles: Role[]): Promise<void> {
  const holder = actor.memberId
    ? await tx.member.findUnique({ where: { id: actor.memberId } })
    : await tx.apiKey.findUnique({ where: { id: actor.id } });
  const needed = roles.includes('owner') ? 'owner' : 'admin';
  if (holder && roleCovers(holder.role, needed)) return;
  throw new PatchbayError(
    'FORBIDDEN',
    needed === 'owner'
      ? 'Only an owner can make, change or remove an owner.'
      : 'Your role has changed, and no longer allows this.',
  );
}

/** For what only a person can do. */
export function requireSignedIn({ userId, memberId, sessionId }: Actor): {
  userId: string;
  memberId: string;
  sessionId: string;
} {
  if (userId && memberId && sessionId) return { userId, memberId, sessionId };
  throw new PatchbayError('FORBIDDEN', 'An API key has no account. Sign in to the console.');
}
