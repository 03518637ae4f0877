import { ERASED } from '@/lib/calls/execution-log';
import type { Transaction } from '@/lib/platform/database/client';
import type { Prisma } from '@/lib/platform/database/generated/client';
import type { Runtime } from '../runtime';
import { giveWay } from './give-way';

const BATCH_ROWS = 200;
/** Outlasts any call, retries included. */
const LATELY_MS = 60 * 60_000;
const UNERASED = {
  OR: [{ input: { not: ERASED.input } }, { output: { not: null } }, { error: { not: null } }],
} satisfies Prisma.ExecutionWhereInput;

interface Whose {
  organizationId: string;
  contactId: string;
}

/** In small batches, because a contact can have any number of executions and no call is logged during one. */
export async function emptyExecutions({ db, longReads }: Runtime, whose: Whose): Promise<void> {
  let reached: Date | undefined;
  do {
    const rows = await longReads.execution.findMany({
      where: { ...whose, ...UNERASED, createdAt: { gte: reached } },
      select: { id: true, createdAt: true },
      orderBy: { createdAt: 'asc' },
      take: BATCH_ROWS,
    });
    await db.execution.updateMany({ where: { id: { in: rows.map(({ id }) => id) } }, data: ERASED });
    reached = rows[BATCH_ROWS - 1]?.createdAt;
    if (reached) await giveWay();
  } while (reached);
}

/** For the transaction that erases the contact. It rewrites only what has been logged since the batches. */
export async function emptyLatestExecutions(tx: Transaction, whose: Whose): Promise<void> {
  await tx.execution.updateMany({ where: { ...whose, ...UNERASED }, data: ERASED });
}

/** Another replica may have logged a running call before it heard that the contact was erased. */
export async function emptyStragglers({ db, longReads }: Runtime, signal: AbortSignal): Promise<void> {
  const since = (ms: number): Prisma.DateTimeFilter => ({ gte: new Date(Date.now() - ms) });
  // The trail's indexes begin with the organization.
  const organizations = await longReads.organization.findMany({ select: { id: true } });
  const lately = { action: 'contact.erased', createdAt: since(LATELY_MS) };
  const concerned = await longReads.auditEvent.groupBy({
    by: 'organizationId',
    where: { organizationId: { in: organizations.map(({ id }) => id) }, ...lately },
  });
  for (const { organizationId } of concerned) {
    const erasures = await longReads.auditEvent.findMany({
      where: { organizationId, ...lately },
      select: { targetId: true },
    });
    while (erasures.length > 0 && !signal.aborted) {
      const contactId = { in: erasures.splice(0, BATCH_ROWS).map(({ targetId }) => targetId) };
      const where = { organizationId, contactId, createdAt: since(2 * LATELY_MS), ...UNERASED };
      await db.execution.updateMany({ where, data: ERASED });
    }
  }
}
