import type { AuthSubject } from '@/lib/calls/types';
import type { Grant as GrantRow } from '@/lib/platform/database/generated/client';
import { fieldError, notFound, PatchbayError } from '@/lib/platform/errors';
import { askerOf } from '../contacts/asker';
import { roleCovers } from '../members/roles';
import type { Guest, Scope } from '../scope';
import type { Target } from '../tools/targets';
import type { HolderAddress } from './schemas';

/** The columns that say whose a grant or a flow is. */
export type Holder = Pick<GrantRow, 'organizationId' | 'toolId' | 'holderId' | 'contactId' | 'memberId'>;

export function holderIn({ organizationId, toolId, holderId, contactId, memberId }: Holder): Holder {
  return { organizationId, toolId, holderId, contactId, memberId };
}

/** The `authSubject` of the tools that use this holder's grant. */
export function subjectOf({ contactId, memberId }: Holder): AuthSubject {
  return contactId ? 'contact' : memberId ? 'member' : 'shared';
}

export function requireAdmin({ actor }: Scope, what: string): void {
  if (roleCovers(actor.role, 'admin')) return;
  throw new PatchbayError('FORBIDDEN', `${what} takes the role admin, and yours is ${actor.role}.`);
}

/** In the widget, only a contact connects, and only to a `contact` tool of the inbox's agent. */
async function requireConnectable({ runtime }: Scope, guest: Guest, target: Target): Promise<void> {
  const isOffered = await runtime.db.agentTool.count({
    where: { agentId: guest.agentId, toolId: target.id },
  });
  if (!isOffered || !guest.contactId || !target.isActive || target.authSubject !== 'contact')
    throw notFound('tool');
}

/** Whose grant a request is about. A member or a contact may act for themselves, and everything else takes an admin. */
export async function resolveHolder(
  scope: Scope,
  { id, contactId }: HolderAddress,
): Promise<{ target: Target; holder: Holder; isAnonymous: boolean }> {
  const { runtime, organizationId } = scope;
  const target = await runtime.targets.require(organizationId, id);
  const { contact, memberId } = await askerOf(scope, contactId);
  const { authSubject, displayName } = target;
  if (scope.actor.guest) await requireConnectable(scope, scope.actor.guest, target);
  else if (authSubject !== 'member') requireAdmin(scope, `Authorizing "${displayName}"`);
  if (contact && authSubject !== 'contact') {
    throw fieldError(
      'contactId',
      `"${displayName}" does not use contacts' own accounts. Leave contactId out, or set its authSubject to "contact".`,
    );
  }
  if (!contact && authSubject === 'contact') {
    throw fieldError(
      'contactId',
      `Each contact connects their own account to "${displayName}". Say which one.`,
    );
  }
  if (!memberId && authSubject === 'member') {
    throw new PatchbayError(
      'BAD_REQUEST',
      `Each member connects their own account to "${displayName}", in the console under My connectors.`,
    );
  }

  const own = authSubject === 'member' ? (memberId ?? null) : null;
  const holderId = contact?.id ?? own ?? organizationId;
  const holder = { organizationId, toolId: id, holderId, contactId: contact?.id ?? null, memberId: own };
  return { target, holder, isAnonymous: contact?.sourceId === null };
}
