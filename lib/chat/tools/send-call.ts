import type { CallOutcome, CallRequest } from '@/lib/calls/types';
import type { Progress } from '@/lib/mcp/types';
import type { Run } from '../chat';
import { asking, whyNotAsked } from '../questions/ask';
import type { Reply } from '../reply';
import { keepResult } from '../results/keep';
import { modelTextOf } from '../results/model-text';
import { cutToTokens } from '../results/tokens';
import { storeCard } from '../store/card-documents';
import { addressOf, type StoredCall } from '../store/parts';
import { askToConnect, takesConnecting } from './stand-in';

const UNTHROTTLED_REPORTS = 50;
const REPORT_INTERVAL_MS = 250;
const MAX_REPORT_LENGTH = 500;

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
  server: URL,
): Promise<Partial<StoredCall>> {
  const { executionId, durationMs, retryCount, trace } = outcome;
  const facts = { executionId, durationMs, retryCount, ...trace, progress: undefined };
  if ('error' in outcome)
    return {
      ...facts,
      state: 'failed',
      error: outcome.error.message,
      mayHaveRun: outcome.status === 'unknown' || undefined,
    };

  const kept = keepResult(outcome.result);
  const whole = modelTextOf(outcome.result, outcome.entry.definition);
  const text = cutToTokens(whole, outputBudget);
  return {
    ...facts,
    state: 'answered',
    result: kept.result,
    resultCut: kept.isCut || text !== whole || undefined,
    card: outcome.card && (await storeCard(chat.runtime.db, chat.organizationId, outcome.card)),
    hidden: { output: { text, isCut: text !== whole }, cardOrigin: outcome.card && server.origin },
  };
}

/** Ends a call that its server has begun and has asked about. The pipeline logs how it ended. */
export function giveUp(
  { chat, reply }: Pick<Run, 'chat' | 'reply'>,
  callId: string,
  state: string,
  changes: Partial<StoredCall>,
): void {
  chat.runtime.calls.dismiss(state);
  reply.updateCall(callId, { ...changes, progress: undefined, hidden: { resume: undefined } });
}

/** Sends a permitted call, or the answers that it waited for, and shows what came of that. */
export async function send(run: Run, call: StoredCall, request: CallRequest): Promise<void> {
  const { chat, reply } = run;
  const resume = call.hidden?.resume;
  // Stored as running before it is sent, so that after a crash it is reported and not repeated.
  if (resume) reply.annotate(addressOf(call.id).position, { resume: undefined });
  await reply.save();
  const outcome = await chat.runtime.calls.converse({
    ...request,
    resume: resume && { state: resume.state, answers: resume.answers },
    onProgress: reportTo(reply, call.id),
    withCard: true,
    withTrace: true,
  });
  if (outcome.status === 'input_required') {
    const { state, executionId } = outcome;
    const error = whyNotAsked(call, outcome);
    if (error) giveUp(run, call.id, state, { state: 'failed', error, executionId });
    else reply.updateCall(call.id, { ...asking(call, outcome), executionId });
    return;
  }
  // A call that has asked has begun, so it is never started afresh after connecting.
  const neverRan = !resume && (outcome.status === 'refused' || outcome.status === 'failed');
  if (neverRan && takesConnecting(request.target, outcome.error)) askToConnect(reply, call);
  else reply.updateCall(call.id, await describeOutcome(run, outcome, request.target.url));
}
