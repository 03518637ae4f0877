import { randomBytes } from 'node:crypto';
import { hash, verify } from '@node-rs/argon2';
import type { Database } from '@/lib/platform/database/client';
import { fieldError, PatchbayError } from '@/lib/platform/errors';
import { recordAuditEvent } from '../audit/record';
import type { Scope } from '../scope';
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
export async function changePassword(
  { runtime, actor, commit }: Scope,
  input: ChangePasswordInput,
): Promise<void> {
  const { userId, sessionId } = actor;
  if (!userId || !sessionId)
    throw new PatchbayError('FORBIDDEN', 'An API key has no password. Sign in to the console.');
  const user = await runtime.db.user.findUniqueOrThrow({ where: { id: userId } });
  const isRight = await runtime.passwordAttempts.guard(user.email, sessionId, () =>
    isRightPassword(user.passwordHash, input.currentPassword),
  );
  if (!isRight) throw fieldError('currentPassword', 'That is not your current password.');

  const passwordHash = await hashPassword(input.password);
  await commit(userId, async (tx) => {
    await tx.user.update({ where: { id: userId }, data: { passwordHash } });
    await tx.session.deleteMany({ where: { userId, id: { not: sessionId } } });
  });
}

/** For the operator's command. Answers the new password, or null when there is no such account. */
export async function resetPassword(db: Database, email: string): Promise<string | null> {
  const user = await db.user.findUnique({
    where: { email: email.trim().toLowerCase() },
    include: { memberships: true },
  });
  if (!user) return null;
  const password = randomBytes(15).toString('base64url');
  const passwordHash = await hashPassword(password);
  await db.$transaction(async (tx) => {
    await tx.user.update({ where: { id: user.id }, data: { passwordHash } });
    await tx.session.deleteMany({ where: { userId: user.id } });
    for (const { organizationId } of user.memberships) {
      await recordAuditEvent(
        tx,
        { id: 'command', name: 'patchbay reset-password', organizationId },
        'password.reset',
        user.id,
      );
    }
  });
  return password;
}
