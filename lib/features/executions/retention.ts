import { DAY_MS } from '../moments';
import type { Runtime } from '../runtime';
import { giveWay } from './give-way';

const BATCH_ROWS = 200;

/** Deletes in small batches, because SQLite does nothing else meanwhile. */
export async function deleteExpiredExecutions({ db, settings }: Runtime, signal: AbortSignal): Promise<void> {
  const createdAt = { lt: new Date(Date.now() - settings.PATCHBAY_RETENTION_DAYS * DAY_MS) };
  for (const { id: organizationId } of await db.organization.findMany({ select: { id: true } })) {
    while (!signal.aborted) {
      const rows = await db.execution.findMany({
        where: { organizationId, createdAt },
        select: { id: true },
        // In the order of an index. Any other makes PostgreSQL read the whole log to learn that nothing is left.
        orderBy: { createdAt: 'asc' },
        take: BATCH_ROWS,
      });
      if (rows.length === 0) break;
      await db.execution.deleteMany({ where: { id: { in: rows.map(({ id }) => id) } } });
      await giveWay();
    }
  }
}
