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
import type { ListedTool } from './gather';
import { permitCall, refuseCall, type Intent } from './permit';
import { askToConnect, takesConnecting } from './stand-in';

const UNTHROTTLED_REPORTS = 50;
const REPORT_INTERVAL_MS = 250;
const MAX_REPORT_LENGTH = 500;
const UNANSWERED = "The server's question was left unanswered, so the call was given up before it finished.";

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
function giveUp(
  { chat, reply }: Pick<Run, 'chat' | 'reply'>,
  callId: string,
  state: string,
  changes: Partial<StoredCall>,
): void {
  chat.runtime.calls.dismiss(state);
  reply.updateCall(callId, { ...changes, progress: undefined, hidden: { resume: undefined } });
}

async function send(run: Run, call: StoredCall, request: CallRequest): Promise<void> {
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

/** Goes on with the answers to a server's questions. The call must still be allowed, but needs no new approval. */
async function resumeCall(run: Run, call: StoredCall, state: string): Promise<void> {
  const permit = await permitCall(run.chat, intentOf(call), run.signal);
  if ('error' in permit) giveUp(run, call.id, state, { state: 'failed', error: permit.error.message });
  else await send(run, call, permit.request);
}

async function startCall(run: Run, call: StoredCall, listed?: ListedTool): Promise<void> {
  const { chat, reply, signal } = run;
  const permit = call.isStandIn ? null : await permitCall(chat, intentOf(call), signal, listed);
  if (permit && 'shown' in permit && permit.shown) reply.updateCall(call.id, { arguments: permit.shown });
  if (!permit || ('error' in permit && permit.takesConnecting)) {
    askToConnect(reply, call);
  } else if ('error' in permit) {
    reply.updateCall(call.id, {
      state: 'failed',
      error: permit.error.message,
      executionId: permit.executionId,
    });
  } else if (permit.asksFirst && !call.hidden?.isApproved) {
    reply.updateCall(call.id, { state: 'awaiting_approval' });
  } else {
    await send(run, call, permit.request);
  }
}

/** Takes a running call to its answer, its failure, or the point where it waits for the user. */
export async function runCall(run: Run, call: StoredCall, listed?: ListedTool): Promise<void> {
  const resume = call.hidden?.resume;
  await (resume ? resumeCall(run, call, resume.state) : startCall(run, call, listed));
  await run.reply.save();
}

/** Ends a call without sending it or its answers, and logs that unless it was only the stand-in. */
export async function dropCall(
  { chat, reply }: Pick<Run, 'chat' | 'reply'>,
  call: StoredCall,
  state: 'failed' | 'denied',
  reason: string,
): Promise<void> {
  const resume = call.hidden?.resume;
  if (resume) return giveUp({ chat, reply }, call.id, resume.state, { state, error: UNANSWERED });
  const refusal = call.isStandIn ? null : await refuseCall(chat, intentOf(call), reason);
  reply.updateCall(call.id, { state, error: reason, executionId: refusal?.executionId });
}

/** Waits for every call, even after one has thrown, so that none writes to a reply that has ended. */
export async function allEnded(calls: Promise<void>[]): Promise<void> {
  await Promise.allSettled(calls);
  await Promise.all(calls);
}
