import { ERASED } from '@/lib/calls/execution-log';
import type { Transaction } from '@/lib/platform/database/client';
import type { Prisma } from '@/lib/platform/database/generated/client';
import type { Runtime } from '../runtime';
import { giveWay } from './give-way';

const BATCH_ROWS = 200;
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
