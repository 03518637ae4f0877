import type { Transaction } from '@/lib/platform/database/client';
import { newId } from '@/lib/platform/ids';
import type { Actor } from '../scope';
import type { AuditDetails } from './schemas';

export async function recordAuditEvent(
  tx: Transaction,
  actor: Pick<Actor, 'id' | 'name' | 'organizationId'>,
  action: string,
  targetId: string,
  details?: AuditDetails,
): Promise<void> {
  const { organizationId, id: actorId, name: actorName } = actor;
  const targetName = typeof details?.name === 'string' ? details.name : null;
  await tx.auditEvent.create({
    data: { id: newId('audit'), organizationId, action, actorId, actorName, targetId, targetName, details },
  });
}

/** For a change to an account, which concerns every organization that it belongs to. */
export async function recordAccountEvent(
  tx: Transaction,
  actor: Pick<Actor, 'id' | 'name'>,
  action: string,
  userId: string,
): Promise<void> {
  for (const { organizationId, user } of await tx.member.findMany({
    where: { userId },
    include: { user: true },
  })) {
    await recordAuditEvent(tx, { ...actor, organizationId }, action, userId, { name: user.email });
  }
}
