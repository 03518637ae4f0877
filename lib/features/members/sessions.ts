import { randomBytes } from 'node:crypto';
import type { Database, Transaction } from '@/lib/platform/database/client';
import { notFound, PatchbayError } from '@/lib/platform/errors';
import type { Runtime } from '../runtime';
import type { Actor, Scope } from '../scope';
import { isRightPassword } from './passwords';

export const SESSION_SECONDS = 14 * 24 * 60 * 60;

/** Answers the new session's id. */
export async function signIn(
  runtime: Runtime,
  attempt: { email: string; password: string; address: string },
): Promise<string> {
  const email = attempt.email.trim().toLowerCase().slice(0, 254);
  const user = await runtime.db.user.findUnique({
    where: { email },
    include: { memberships: { orderBy: { id: 'asc' }, take: 1 } },
  });
  const isRight = await runtime.passwordAttempts.guard(email, attempt.address, () =>
    isRightPassword(user?.passwordHash, attempt.password),
  );
  const membership = user?.memberships[0];
  if (!isRight || !membership) throw new PatchbayError('UNAUTHORIZED', 'The email or the password is wrong.');
  return openSession(runtime.db, membership);
}

export async function openSession(
  tx: Transaction,
  { userId, organizationId }: { userId: string; organizationId: string },
): Promise<string> {
  const id = randomBytes(24).toString('base64url');
  const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000);
  await tx.session.create({ data: { id, userId, organizationId, expiresAt } });
  return id;
}

export async function signOut(db: Database, sessionId: string): Promise<void> {
  await db.session.deleteMany({ where: { id: sessionId } });
}

/** Read on every request, so that a removed member or a changed role takes effect at once. */
export async function actorOfSession(db: Transaction, sessionId: string | undefined): Promise<Actor | null> {
  if (!sessionId) return null;
  const session = await db.session.findFirst({
    where: { id: sessionId, expiresAt: { gt: new Date() } },
    include: { user: { include: { memberships: true } } },
  });
  const membership = session?.user.memberships.find(
    ({ organizationId }) => organizationId === session.organizationId,
  );
  if (!session || !membership) return null;
  const { id, name, isOperator } = session.user;
  return {
    id,
    name,
    isOperator,
    organizationId: membership.organizationId,
    role: membership.role,
    memberId: membership.id,
    userId: id,
    sessionId,
  };
}

export async function switchOrganization(
  { runtime: { db }, actor }: Scope,
  organizationId: string,
): Promise<void> {
  const { userId, sessionId } = actor;
  const membership = userId && (await db.member.findFirst({ where: { userId, organizationId } }));
  if (!membership || !sessionId) throw notFound('membership');
  await db.session.update({ where: { id: sessionId }, data: { organizationId } });
}
