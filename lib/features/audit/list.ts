import type { Prisma } from '@/lib/platform/database/generated/client';
import { between } from '../moments';
import { literally, matching, pageWindow, type Rows } from '../paging';
import type { Scope } from '../scope';
import type { AuditChoices, AuditEvent, ListAuditEventsInput } from './schemas';

export async function listAuditEvents(
  { runtime: { longReads: db }, organizationId }: Scope,
  { search, action, actorId, targetId, ...input }: ListAuditEventsInput,
): Promise<Rows<AuditEvent>> {
  const where: Prisma.AuditEventWhereInput = {
    organizationId,
    actorId,
    targetId,
    action: !action || action.includes('.') ? action || undefined : { startsWith: literally(`${action}.`) },
    createdAt: between(input),
    ...matching(search, 'action', 'actorName', 'targetId', 'targetName'),
  };
  const [count, rows] = await Promise.all([
    db.auditEvent.count({ where }),
    db.auditEvent.findMany({ where, orderBy: [{ createdAt: 'desc' }, { id: 'desc' }], ...pageWindow(input) }),
  ]);
  return {
    count,
    results: rows.map((row) => ({
      ...row,
      details: (row.details ?? {}) as AuditEvent['details'],
      createdAt: row.createdAt.toISOString(),
    })),
  };
}

/** What the trail can be filtered by. It includes members and keys that are long gone. */
export async function auditChoices({
  runtime: { longReads: db },
  organizationId,
}: Scope): Promise<AuditChoices> {
  const where = { organizationId };
  const [actions, actors] = await Promise.all([
    db.auditEvent.groupBy({ by: 'action', where, orderBy: { action: 'asc' } }),
    db.auditEvent.groupBy({
      by: ['actorId', 'actorName'],
      where,
      orderBy: [{ actorName: 'asc' }, { actorId: 'asc' }],
    }),
  ]);
  return {
    actions: actions.map(({ action }) => action),
    actors: actors.map(({ actorId, actorName }) => ({ id: actorId, name: actorName })),
  };
}
