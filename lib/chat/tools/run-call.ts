import type { CallOutcome } from '@/lib/calls/types';
import type { Progress } from '@/lib/mcp/types';
import type { Run } from '../chat';
import type { Reply } from '../reply';
import { keepResult } from '../results/keep';
import { modelTextOf } from '../results/model-text';
import { cutToTokens } from '../results/tokens';
import { storeCard } from '../store/card-documents';
import { type StoredCall } from '../store/parts';
import type { ListedTool } from './gather';
import { permitCall, refuseCall, type Intent } from './permit';

const UNTHROTTLED_REPORTS = 50;
const REPORT_INTERVAL_MS = 250;
const MAX_REPORT_LENGTH = 500;

function intentOf({ toolId, serverToolName, arguments: given, hidden }: StoredCall): Intent {
  return { toolId, serverToolName, arguments: given, source: hidden?.modelCall ? 'agent' : 'playground' };
}

function reportTo(reply: Reply, callId: string): (progress: Progress) => void {
  let reports = 0;
  let reportedAt = 0;
  return ({ progress, total, message }) => {
    if (++reports > UNTHROTTLED_REPORTS && performance.now() - reportedAt < REPORT_INTERVAL_MS) return;
    reportedAt = performance.now();
    reply.updateCall(callId, {
      progress: { progress, total, message: message?.slice(0, MAX_REPORT_LENGTH) },
    });
  };
}

async function describeOutcome(
  { chat, outputBudget }: Run,
  outcome: CallOutcome,
): Promise<Partial<StoredCall>> {
  const { executionId, durationMs, retryCount, trace } = outcome;
  const facts = { executionId, durationMs, retryCount, ...trace, progress: undefined };
  if ('error' in outcome) return { ...facts, state: 'failed', error: outcome.error.message };

  const kept = keepResult(outcome.result);
  const whole = modelTextOf(outcome.result, outcome.entry.definition);
  const text = cutToTokens(whole, outputBudget);
  return {
    ...facts,
    state: 'answered',
    result: kept.result,
    resultCut: kept.isCut || text !== whole || undefined,
    card: outcome.card && (await storeCard(chat.runtime.db, chat.organizationId, outcome.card)),
    hidden: { output: { text, isCut: text !== whole } },
  };
}

/** Takes a running call to its answer, its failure, or the point where it waits for approval. */
export async function runCall(
  run: Run,
  call: StoredCall,
  options: { listed?: ListedTool; isApproved?: boolean } = {},
): Promise<void> {
  const { chat, reply, signal } = run;
  const permit = await permitCall(chat, intentOf(call), signal, options.listed);
  if ('error' in permit) {
    reply.updateCall(call.id, {
      state: 'failed',
      error: permit.error.message,
      executionId: permit.executionId,
    });
  } else if (permit.asksFirst && !options.isApproved) {
    reply.updateCall(call.id, { state: 'awaiting_approval' });
  } else {
    // Stored as running before it is sent, so that after a crash it is reported and not repeated.
    await reply.save();
    const onProgress = reportTo(reply, call.id);
    const outcome = await chat.runtime.calls.call({
      ...permit.request,
      onProgress,
      withCard: true,
      withTrace: true,
    });
    reply.updateCall(call.id, await describeOutcome(run, outcome));
  }
  await reply.save();
}

/** Ends a call without sending it, and logs that. */
export async function dropCall(
  { chat, reply }: Pick<Run, 'chat' | 'reply'>,
  call: StoredCall,
  state: 'failed' | 'denied',
  reason: string,
): Promise<void> {
  const { executionId } = await refuseCall(chat, intentOf(call), reason);
  reply.updateCall(call.id, { state, error: reason, executionId });
}
