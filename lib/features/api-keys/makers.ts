import type { Transaction } from '@/lib/platform/database/client';
import type { ApiKey as ApiKeyRow } from '@/lib/platform/database/generated/client';
import { recordAuditEvent } from '../audit/record';
import { roleCovers, type Role } from '../members/roles';
import type { Actor } from '../scope';

const TAKEN_OVER = 'api_key.taken_over';

/** A member, and the role that they are left with. Without one they are leaving. */
interface Loss {
  organizationId: string;
  userId: string;
  role?: Role;
}

/** The role that could do all that the key can. */
function reachOf({ role, agentIds, mayActForContacts }: ApiKeyRow): Role {
  if (agentIds === null) return role;
  return mayActForContacts ? 'admin' : 'tester';
}

/**
 * The keys that would leave the member more than their role: those that they made, also by way of other keys.
 * The audit trail tells, because it also remembers a key in between that has been deleted.
 */
export async function keysBeyond(
  db: Transaction,
  { organizationId, userId, role }: Loss,
): Promise<ApiKeyRow[]> {
  const events = await db.auditEvent.findMany({
    where: { organizationId, action: { in: ['api_key.created', TAKEN_OVER] } },
    select: { targetId: true, actorId: true },
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
  });
  const makers = new Map(events.map(({ targetId, actorId }) => [targetId, actorId]));
  const theirs = new Set([userId]);
  for (const known of theirs) for (const [key, maker] of makers) if (maker === known) theirs.add(key);

  const keys = await db.apiKey.findMany({ where: { organizationId }, orderBy: { id: 'asc' } });
  return keys.filter((key) => theirs.has(key.id) && !(role && roleCovers(role, reachOf(key))));
}

/** Deletes those keys and answers their ids. With `keep`, they count as the actor's from now on. */
export async function settleKeys(tx: Transaction, actor: Actor, loss: Loss, keep = false): Promise<string[]> {
  const keys = await keysBeyond(tx, loss);
  // A key that took itself over would be nobody's, and outlast the member's removal.
  if (keep && loss.role && keys.some(({ id }) => id === actor.id)) return [];
  for (const { id, name } of keys)
    await recordAuditEvent(tx, actor, keep ? TAKEN_OVER : 'api_key.deleted', id, { name });
  if (keep) return [];
  const ids = keys.map(({ id }) => id);
  await tx.invitation.deleteMany({ where: { invitedById: { in: ids } } });
  await tx.apiKey.deleteMany({ where: { id: { in: ids } } });
  return ids;
}
