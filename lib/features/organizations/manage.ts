import type { Prisma } from '@/lib/platform/database/generated/client';
import { PatchbayError } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import { presentCredits } from '../credits/account';
import { storeInvitation } from '../members/invitations';
import type { CreatedInvitation } from '../members/schemas';
import { matching, pageWindow, type Rows } from '../paging';
import type { Scope } from '../scope';
import type {
  CreatedOrganization,
  CreateOrganizationInput,
  InviteOwnerInput,
  ListOrganizationsInput,
  OrganizationSummary,
} from './schemas';

const SUMMARY = {
  _count: { select: { members: true } },
  creditAccount: true,
  members: {
    where: { role: 'owner' },
    select: { user: { select: { email: true } } },
    orderBy: { id: 'asc' },
  },
  invitations: { where: { role: 'owner' }, select: { email: true }, take: 1 },
} satisfies Prisma.OrganizationInclude;

function present(row: Prisma.OrganizationGetPayload<{ include: typeof SUMMARY }>): OrganizationSummary {
  const owners = row.members.map(({ user }) => user.email);
  return {
    id: row.id,
    name: row.name,
    memberCount: row._count.members,
    owners,
    invitedOwner: owners.length > 0 ? null : (row.invitations[0]?.email ?? null),
    credits: presentCredits(row.creditAccount),
    createdAt: row.createdAt.toISOString(),
  };
}

export async function listOrganizations(
  { runtime: { db } }: Scope,
  input: ListOrganizationsInput,
): Promise<Rows<OrganizationSummary>> {
  const where = matching(input.search, 'name');
  const rows = await db.organization.findMany({
    where,
    include: SUMMARY,
    orderBy: { id: 'asc' },
    ...pageWindow(input),
  });
  return { count: await db.organization.count({ where }), results: rows.map(present) };
}

/** Its trail gets the event, so that the admins of the operator's current organization learn nothing of it. */
export function createOrganization(
  scope: Scope,
  { name, ownerEmail: email }: CreateOrganizationInput,
): Promise<CreatedOrganization> {
  const organizationId = newId('org');
  const owner = { organizationId, role: 'owner' } as const;
  return scope.commit(
    organizationId,
    async (tx) => {
      await tx.organization.create({ data: { id: organizationId, name } });
      const invitation = email
        ? await storeInvitation(tx, scope, { ...owner, id: newId('invite'), email })
        : null;
      if (!invitation) {
        // Setup makes the only operator, whom the operator's key stands for too.
        const operator = await tx.user.findFirstOrThrow({ where: { isOperator: true } });
        await tx.member.create({ data: { ...owner, id: newId('member'), userId: operator.id } });
      }
      const row = await tx.organization.findUniqueOrThrow({
        where: { id: organizationId },
        include: SUMMARY,
      });
      return { ...present(row), invitation };
    },
    () => ({ organizationId, invitedOwner: email }),
  );
}

/** For a first link that was lost, mistyped or has expired. It is no way into an organization that has an owner. */
export function inviteOwner(
  scope: Scope,
  { id: organizationId, email }: InviteOwnerInput,
): Promise<CreatedInvitation> {
  const id = newId('invite');
  return scope.commit(
    id,
    async (tx) => {
      const row = await tx.organization.findUnique({ where: { id: organizationId }, include: SUMMARY });
      if (!row) throw new PatchbayError('NOT_FOUND', 'There is no such organization.');
      if (row.members.length > 0) {
        throw new PatchbayError('CONFLICT', `${row.name} has an owner, who can invite others.`);
      }
      await tx.invitation.deleteMany({ where: { organizationId } });
      return storeInvitation(tx, scope, { id, organizationId, email, role: 'owner' });
    },
    () => ({ organizationId, name: email, role: 'owner' }),
  );
}
