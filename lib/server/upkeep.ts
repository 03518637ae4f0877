import { setTimeout as sleep } from 'node:timers/promises';
import { deleteUnusedCards } from '@/lib/chat/store/card-documents';
import { sweepAttachments } from '@/lib/features/attachments/sweep';
import { deleteExpiredExecutions } from '@/lib/features/executions/retention';
import { deleteExpiredFlows } from '@/lib/features/grants/upkeep';
import type { Runtime } from '@/lib/features/runtime';
import { checkTools } from '@/lib/features/tools/health';

const ROUND_MS = 30_000;
const RECHECK_MS = 5 * 60_000;

/** The work that nobody asks for. Rounds never overlap, and the loop ends with the signal. */
export async function keepUp(runtime: Runtime, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    try {
      await sleep(ROUND_MS, undefined, { signal });
      await runtime.db.session.deleteMany({ where: { expiresAt: { lt: new Date() } } });
      await deleteExpiredExecutions(runtime, signal);
      await deleteUnusedCards(runtime.db);
      await deleteExpiredFlows(runtime);
      await checkTools(runtime, new Date(Date.now() - RECHECK_MS), signal);
      // Last, so that an outage of the object storage holds up nothing else.
      await sweepAttachments(runtime, signal);
    } catch (error) {
      if (!signal.aborted) runtime.log.error({ err: error }, 'Background upkeep failed');
    }
  }
}
