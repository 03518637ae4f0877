import { randomBytes } from 'node:crypto';
import { hash, verify } from '@node-rs/argon2';
import type { Database } from '@/lib/platform/database/client';
import { INSTANCE, transact } from '@/lib/platform/database/transact';
import { fieldError, PatchbayError } from '@/lib/platform/errors';
import { recordAccountEvent } from '../audit/record';
import type { Scope } from '../scope';
import { requireSignedIn } from './access';
import type { ChangePasswordInput } from './schemas';

// Two keyboards may spell the same letter with different code points, and a paste may bring a line end.
const normalized = (password: string): string => password.normalize('NFKC').trim();

export function hashPassword(password: string): Promise<string> {
  return hash(normalized(password));
}

/** Takes as long without an account as with one. */
export async function isRightPassword(
  passwordHash: string | null | undefined,
  password: string,
): Promise<boolean> {
  if (passwordHash) return verify(passwordHash, normalized(password));
  await hashPassword(password);
  return false;
}

/** Signs out every other browser. */
export async function changePassword({ runtime, actor }: Scope, input: ChangePasswordInput): Promise<void> {
  const { userId, sessionId } = requireSignedIn(actor);
  const user = await runtime.db.user.findUniqueOrThrow({ where: { id: userId } });
  // With a password of its own making, an account would outlast being closed at the provider.
  if (!user.passwordHash) {
    throw new PatchbayError(
      'CONFLICT',
      'Your account uses single sign-on. Only the operator can give it a password.',
    );
  }
  const isRight = await runtime.passwordAttempts.guard(user.email, sessionId, () =>
    isRightPassword(user.passwordHash, input.currentPassword),
  );
  if (!isRight) throw fieldError('currentPassword', 'That is not your current password.');

  const passwordHash = await hashPassword(input.password);
  await transact(runtime.db, [INSTANCE], async (tx) => {
    await tx.user.update({ where: { id: userId }, data: { passwordHash } });
    await tx.session.deleteMany({ where: { userId, id: { not: sessionId } } });
    await recordAccountEvent(tx, actor, 'password.changed', userId);
  });
}

/**
 * For the operator's command. Answers the new password, or null when there is no such account. Whoever held the
 * account before keeps no way in: no session, and no identity at the provider.
 */
export async function resetPassword(db: Database, email: string): Promise<string | null> {
  const user = await db.user.findUnique({
    where: { email: email.trim().toLowerCase() },
  });
  if (!user) return null;
  const password = randomBytes(15).toString('base64url');
  const passwordHash = await hashPassword(password);
  await transact(db, [INSTANCE], async (tx) => {
    await tx.user.update({ where: { id: user.id }, data: { passwordHash } });
    await tx.session.deleteMany({ where: { userId: user.id } });
    await tx.oidcAccount.deleteMany({ where: { userId: user.id } });
    await recordAccountEvent(
      tx,
      { id: 'command', name: 'patchbay reset-password' },
      'password.reset',
      user.id,
    );
  });
  return password;
}
