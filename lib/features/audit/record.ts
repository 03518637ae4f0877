import type { Transaction } from '@/lib/platform/database/client';
import { newId } from '@/lib/platform/ids';
import type { Actor } from '../scope';

export async function recordAuditEvent(
  tx: Transaction,
  actor: Pick<Actor, 'id' | 'name' | 'organizationId'>,
  action: string,
  targetId: string,
): Promise<void> {
  const { organizationId, id: actorId, name: actorName } = actor;
  await tx.auditEvent.create({
    data: { id: newId('audit'), organizationId, action, actorId, actorName, targetId },
  });
}
