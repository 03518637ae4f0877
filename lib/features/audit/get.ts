import { notFound } from '@/lib/platform/errors';
import type { Scope } from '../scope';
import type { AuditEvent } from './schemas';

export async function getAuditEvent({ runtime, organizationId }: Scope, id: string): Promise<AuditEvent> {
  const row = await runtime.db.auditEvent.findFirst({ where: { id, organizationId } });
  if (!row) throw notFound('audit event');
  return {
    ...row,
    details: (row.details ?? {}) as AuditEvent['details'],
    createdAt: row.createdAt.toISOString(),
  };
}
