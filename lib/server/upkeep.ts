import { deleteUnusedCards } from '@/lib/chat/store/card-documents';
import { sweepAttachments, sweepSpool } from '@/lib/features/attachments/sweep';
import { emptyStragglers } from '@/lib/features/executions/erase';
import { deleteExpiredExecutions } from '@/lib/features/executions/retention';
import { deleteExpiredFlows } from '@/lib/features/grants/upkeep';
import type { Runtime } from '@/lib/features/runtime';
import { checkTools } from '@/lib/features/tools/health';
import { deleteIdleVisitorConversations } from '@/lib/features/widget/retention';
import { scheduleHere } from '@/lib/platform/schedule';

const PACE = { everySeconds: 30, longestSeconds: 5 * 60 };
const RECHECK_MS = 5 * 60_000;

/** The work that nobody asks for, until the signal. Each job runs once a round, however many replicas there are. */
export async function keepUp(runtime: Runtime, stopping: AbortSignal, pace = PACE): Promise<void> {
  const { db, log } = runtime;
  const rounds = { ...pace, log, signal: stopping };
  const shared = runtime.coordination.schedule(
    {
      sessions: () => db.session.deleteMany({ where: { expiresAt: { lt: new Date() } } }),
      executions: (signal) => deleteExpiredExecutions(runtime, signal),
      ...(runtime.bus.isShared && { erasures: (signal) => emptyStragglers(runtime, signal) }),
      visitors: (signal) => deleteIdleVisitorConversations(runtime, signal),
      cards: () => deleteUnusedCards(db),
      flows: () => deleteExpiredFlows(runtime),
      health: (signal) => checkTools(runtime, new Date(Date.now() - RECHECK_MS), signal),
      attachments: (signal) => sweepAttachments(runtime, signal),
    },
    rounds,
  );
  // Each replica has a disk of its own.
  await Promise.all([shared, scheduleHere({ spool: () => sweepSpool(runtime) }, rounds)]);
}
