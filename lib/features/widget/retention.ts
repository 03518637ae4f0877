import { giveWay } from '../executions/give-way';
import { DAY_MS } from '../moments';
import type { Runtime } from '../runtime';

const BATCH_ROWS = 20;

/** A visitor whose token has ended cannot delete what they wrote, and no contact can be erased for them. */
export async function deleteIdleVisitorConversations({ db }: Runtime, signal: AbortSignal): Promise<void> {
  const inboxes = await db.inbox.findMany({
    select: { id: true, organizationId: true, visitorRetentionDays: true },
  });
  for (const { id: inboxId, organizationId, visitorRetentionDays: days } of inboxes) {
    if (days === null) continue;
    const updatedAt = { lt: new Date(Date.now() - days * DAY_MS) };
    const where = { organizationId, inboxId, visitorId: { not: null }, updatedAt };
    while (!signal.aborted) {
      const rows = await db.conversation.findMany({
        where,
        select: { id: true },
        orderBy: { updatedAt: 'asc' },
        take: BATCH_ROWS,
      });
      if (rows.length === 0) break;
      await db.conversation.deleteMany({ where: { ...where, id: { in: rows.map(({ id }) => id) } } });
      await giveWay();
    }
  }
}
