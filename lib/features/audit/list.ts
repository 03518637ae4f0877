import { z } from 'zod';
import { pageWindow, type Rows } from '../paging';
import { timestampSchema, type PageInput } from '../schemas';
import type { Scope } from '../scope';

export const auditEventSchema = z.object({
  id: z.string(),
  action: z.string(),
  actorId: z.string(),
  actorName: z.string(),
  targetId: z.string(),
  createdAt: timestampSchema,
});

export async function listAuditEvents(
  { runtime: { db }, organizationId }: Scope,
  input: PageInput,
): Promise<Rows<z.output<typeof auditEventSchema>>> {
  const where = { organizationId };
  const rows = await db.auditEvent.findMany({
    where,
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    ...pageWindow(input),
  });
  return {
    count: await db.auditEvent.count({ where }),
    results: rows.map((row) => ({ ...row, createdAt: row.createdAt.toISOString() })),
  };
}
