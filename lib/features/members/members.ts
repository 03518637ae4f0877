import type { Transaction } from '@/lib/platform/database/client';
import type { Member as MemberRow, User } from '@/lib/platform/database/generated/client';
import { notFound, PatchbayError } from '@/lib/platform/errors';
import { keysBeyond, settleKeys } from '../api-keys/makers';
import { prepareRevocation } from '../grants/revoke';
import { matching, pageWindow, type Rows } from '../paging';
import type { Scope } from '../scope';
import { requireAuthority, requireSignedIn } from './access';
import { roleCovers } from './roles';
import type {
  ListMemberKeysInput,
  ListMembersInput,
  Member,
  RemoveMemberInput,
  UpdateMemberInput,
} from './schemas';

type Loaded = MemberRow & { user: User };

function present({ id, userId, role, createdAt, user }: Loaded): Member {
  const { name, email, isOperator } = user;
  return { id, userId, name, email, role, isOperator, createdAt: createdAt.toISOString() };
}

async function loadMember(tx: Transaction, organizationId: string, id: string): Promise<Loaded> {
  const member = await tx.member.findFirst({ where: { id, organizationId }, include: { user: true } });
  if (!member) throw notFound('member');
  return member;
}

/** In the transaction that makes the change, so that two owners cannot both go at once. */
async function keepAnOwner(tx: Transaction, { id, organizationId, role }: Loaded): Promise<void> {
  if (role !== 'owner' || (await tx.member.count({ where: { organizationId, role, id: { not: id } } })))
    return;
  throw new PatchbayError('CONFLICT', 'An organization needs an owner. Make someone else an owner first.');
}

export async function listMembers(
  { runtime: { db }, organizationId }: Scope,
  input: ListMembersInput,
): Promise<Rows<Member>> {
  const where = { organizationId, role: input.role, user: matching(input.search, 'name', 'email') };
  const rows = await db.member.findMany({
    where,
    include: { user: true },
    orderBy: { id: 'asc' },
    ...pageWindow(input),
  });
  return { count: await db.member.count({ where }), results: rows.map(present) };
}

export async function listMemberKeys(
  { runtime: { db }, organizationId }: Scope,
  { id, role }: ListMemberKeysInput,
): Promise<{ results: { id: string; name: string }[] }> {
  const { userId } = await loadMember(db, organizationId, id);
  const keys = await keysBeyond(db, { organizationId, userId, role });
  return { results: keys.map((key) => ({ id: key.id, name: key.name })) };
}

export async function changeRole(
  { runtime, actor, organizationId, commit }: Scope,
  { id, role, keepApiKeys }: UpdateMemberInput,
): Promise<Member> {
  const { member: before, keyIds } = await commit(
    id,
    async (tx) => {
      const member = await loadMember(tx, organizationId, id);
      await requireAuthority(tx, actor, member.role, role);
      if (role !== 'owner') {
        await keepAnOwner(tx, member);
        // An invitation must not grant what its sender no longer could.
        const beyond = roleCovers(role, 'admin') ? 'owner' : undefined;
        await tx.invitation.deleteMany({
          where: { organizationId, invitedById: member.userId, role: beyond },
        });
      }
      await tx.member.update({ where: { id }, data: { role } });
      if (roleCovers(role, member.role)) return { member, keyIds: [] };
      const loss = { organizationId, userId: member.userId, role };
      return { member, keyIds: await settleKeys(tx, actor, loss, keepApiKeys) };
    },
    ({ member }) => ({ name: member.user.email, previousRole: member.role, role }),
  );
  for (const keyId of keyIds) runtime.changes.emit('apiKey', keyId);
  if (!roleCovers(role, before.role)) {
    // A running reply goes on with the rights that it started with.
    const where = {
      organizationId,
      userId: before.userId,
      messages: { some: { status: 'streaming' } },
    } as const;
    for (const running of await runtime.db.conversation.findMany({ where }))
      await runtime.replies.stop(running.id);
  }
  return present({ ...before, role });
}

export function removeMember(scope: Scope, input: RemoveMemberInput): Promise<void> {
  return endMembership(scope, input, (tx, member) => requireAuthority(tx, scope.actor, member.role));
}

export function leaveOrganization(scope: Scope): Promise<void> {
  return endMembership(scope, { id: requireSignedIn(scope.actor).memberId });
}

async function endMembership(
  { runtime, actor, organizationId, commit }: Scope,
  { id, keepApiKeys }: RemoveMemberInput,
  permit?: (tx: Transaction, member: Loaded) => Promise<void>,
): Promise<void> {
  const revoke = await prepareRevocation(runtime, { organizationId, memberId: id });
  const { keyIds } = await commit(
    id,
    async (tx) => {
      const member = await loadMember(tx, organizationId, id);
      await permit?.(tx, member);
      await keepAnOwner(tx, member);
      const where = { organizationId, userId: member.userId };
      await deleteMembership(tx, member);
      return { member, keyIds: await settleKeys(tx, actor, where, keepApiKeys) };
    },
    ({ member }) => ({ name: member.user.email, role: member.role }),
  );
  for (const keyId of keyIds) runtime.changes.emit('apiKey', keyId);
  runtime.changes.emit('holderRemoved', id);
  await revoke();
}

async function deleteMembership(
  tx: Transaction,
  { id, organizationId, userId, user }: Loaded,
): Promise<void> {
  await tx.invitation.deleteMany({ where: { organizationId, invitedById: userId } });
  await tx.conversation.deleteMany({ where: { organizationId, userId } });
  await tx.member.delete({ where: { id } });

  const other = await tx.member.findFirst({ where: { userId }, orderBy: { id: 'asc' } });
  if (other) {
    await tx.session.updateMany({
      where: { userId, organizationId },
      data: { organizationId: other.organizationId },
    });
  } else if (user.isOperator) {
    throw new PatchbayError(
      'CONFLICT',
      "This is the operator's only organization. Without it, nobody could run this instance.",
    );
  } else {
    // An account that belongs nowhere cannot sign in, and would only keep its address from being invited afresh.
    await tx.user.delete({ where: { id: userId } });
  }
}
