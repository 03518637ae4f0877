import type { Database, Transaction } from '@/lib/platform/database/client';
import type { Invitation, User } from '@/lib/platform/database/generated/client';
import { INSTANCE, transact } from '@/lib/platform/database/transact';
import { PatchbayError } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import { recordAuditEvent } from '../audit/record';
import { hashOfToken } from './invitations';
import { hashPassword } from './passwords';
import type { Role } from './roles';
import type { JoinInput } from './schemas';
import { actorOfSession } from './sessions';

// Patchbay sends no mail, so an address proves nothing: whoever invited it may have opened the link themselves.
// Joining therefore takes the link and, for an account that exists, proof of holding that very account.

/** What the holder of a link is shown. */
export type InvitationView =
  | { state: 'invalid' | 'expired' }
  | { state: 'open'; email: string; role: Role; organizationName: string; hasAccount: boolean };

export async function viewInvitation(db: Database, token: string): Promise<InvitationView> {
  const invitation = await db.invitation.findUnique({
    where: { tokenHash: hashOfToken(token) },
    include: { organization: true },
  });
  if (!invitation) return { state: 'invalid' };
  const { email, role, organization, expiresAt } = invitation;
  if (expiresAt <= new Date()) return { state: 'expired' };
  const hasAccount = (await db.user.count({ where: { email } })) > 0;
  return { state: 'open', email, role, organizationName: organization.name, hasAccount };
}

export function findOpenInvitation(tx: Transaction, token: string): Promise<Invitation | null> {
  return tx.invitation.findFirst({ where: { tokenHash: hashOfToken(token), expiresAt: { gt: new Date() } } });
}

async function requireOpenInvitation(tx: Transaction, token: string): Promise<Invitation> {
  const invitation = await findOpenInvitation(tx, token);
  if (invitation) return invitation;
  throw new PatchbayError(
    'NOT_FOUND',
    'This invitation was used, revoked or has expired. Ask for a new link.',
  );
}

/** Uses the invitation up. */
export async function admit(
  tx: Transaction,
  { id: invitationId, organizationId, role, invitedById }: Invitation,
  user: Pick<User, 'id' | 'name' | 'email'>,
): Promise<void> {
  const id = newId('member');
  await tx.invitation.delete({ where: { id: invitationId } });
  await tx.member.create({ data: { id, organizationId, userId: user.id, role } });
  await recordAuditEvent(tx, { ...user, organizationId }, 'member.joined', id, {
    name: user.email,
    role,
    invitedById,
  });
}

/** Answers the new account's email, to sign in with. */
export async function joinAsNewAccount(db: Database, { token, name, password }: JoinInput): Promise<string> {
  // Hashing is costly, and so not done for just anyone.
  await requireOpenInvitation(db, token);
  const passwordHash = await hashPassword(password);
  return transact(db, [INSTANCE], async (tx) => {
    const invitation = await requireOpenInvitation(tx, token);
    const { email } = invitation;
    if (await tx.user.count({ where: { email } })) {
      throw new PatchbayError(
        'CONFLICT',
        `${email} already has an account. Sign in to it, then open this link again.`,
      );
    }
    await admit(
      tx,
      invitation,
      await tx.user.create({ data: { id: newId('user'), name, email, passwordHash } }),
    );
    return email;
  });
}

/** The session moves to the organization that was joined. */
export function joinSignedIn(db: Database, token: string, sessionId: string | undefined): Promise<void> {
  return transact(db, [INSTANCE], async (tx) => {
    const invitation = await requireOpenInvitation(tx, token);
    const { email, organizationId } = invitation;
    const actor = await actorOfSession(tx, sessionId);
    const user = await tx.user.findUnique({ where: { email } });
    if (!user || user.id !== actor?.userId) {
      throw new PatchbayError(
        'FORBIDDEN',
        `This invitation is for ${email}. Sign in to that account to accept it.`,
      );
    }
    await admit(tx, invitation, user);
    await tx.session.update({ where: { id: sessionId }, data: { organizationId } });
  });
}
