import { hash, randomBytes } from 'node:crypto';
import type { Transaction } from '@/lib/platform/database/client';
import type { Invitation as InvitationRow } from '@/lib/platform/database/generated/client';
import { fieldError, notFound } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import { pageWindow, type Rows } from '../paging';
import type { PageInput } from '../schemas';
import type { Scope } from '../scope';
import { requireAuthority } from './access';
import type { CreatedInvitation, Invitation, InviteInput } from './schemas';

const LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;

/** Tokens are long and random, so a fast hash is enough. */
export function hashOfToken(token: string): string {
  return hash('sha256', token.trim().toLowerCase());
}

function present({ id, email, role, expiresAt, createdAt }: InvitationRow): Invitation {
  return {
    id,
    email,
    role,
    isExpired: expiresAt <= new Date(),
    expiresAt: expiresAt.toISOString(),
    createdAt: createdAt.toISOString(),
  };
}

export async function storeInvitation(
  tx: Transaction,
  { runtime, actor }: Scope,
  invitation: Pick<InvitationRow, 'id' | 'organizationId' | 'email' | 'role'>,
): Promise<CreatedInvitation> {
  const token = randomBytes(24).toString('hex');
  const expiresAt = new Date(Date.now() + LIFETIME_MS);
  const row = await tx.invitation.create({
    data: { ...invitation, invitedById: actor.id, tokenHash: hashOfToken(token), expiresAt },
  });
  return { ...present(row), url: `${runtime.publicUrl}/invite?token=${token}` };
}

export async function listInvitations(
  { runtime: { db }, organizationId }: Scope,
  input: PageInput,
): Promise<Rows<Invitation>> {
  const where = { organizationId };
  const rows = await db.invitation.findMany({ where, orderBy: { id: 'desc' }, ...pageWindow(input) });
  return { count: await db.invitation.count({ where }), results: rows.map(present) };
}

/** The answer is the same whether or not the address has an account. An earlier link for it stops working. */
export function invite(scope: Scope, { email, role }: InviteInput): Promise<CreatedInvitation> {
  const { actor, organizationId, commit } = scope;
  const id = newId('invite');
  return commit(
    id,
    async (tx) => {
      const earlier = await tx.invitation.findFirst({ where: { organizationId, email } });
      await requireAuthority(tx, actor, role, earlier?.role ?? role);
      if (await tx.member.count({ where: { organizationId, user: { email } } })) {
        throw fieldError('email', `${email} is already a member.`, 'CONFLICT');
      }
      if (earlier) await tx.invitation.delete({ where: { id: earlier.id } });
      return storeInvitation(tx, scope, { id, organizationId, email, role });
    },
    () => ({ name: email, role }),
  );
}

export async function revokeInvitation({ actor, organizationId, commit }: Scope, id: string): Promise<void> {
  await commit(id, async (tx) => {
    const invitation = await tx.invitation.findFirst({ where: { id, organizationId } });
    if (!invitation) throw notFound('invitation');
    await requireAuthority(tx, actor, invitation.role);
    await tx.invitation.delete({ where: { id } });
  });
}
