import type { Database } from '@/lib/platform/database/client';
import { Reply } from './reply';
import { findMessages } from './store/messages';
import { callsIn, openQuestionsOf, waitingCallsIn } from './store/parts';

const OUTCOME_UNKNOWN =
  'The reply was interrupted while this call ran, so its outcome is unknown: it may have run. It was not sent again.';
const NEVER_ANSWERED = 'The reply was interrupted while this call waited for the user. It did not run.';

function markUnknown(reply: Reply, callId: string): void {
  reply.updateCall(callId, {
    state: 'failed',
    error: OUTCOME_UNKNOWN,
    mayHaveRun: true,
    progress: undefined,
    hidden: { resume: undefined },
  });
}

/** A server of before 2026-07-28 asks on a connection that it holds open, which no restart outlives. */
async function endHeldCalls(reply: Reply): Promise<void> {
  const held = callsIn(reply.parts, 'awaiting_input').filter((call) =>
    openQuestionsOf(call).some(({ expiresAt }) => expiresAt),
  );
  for (const { id } of held) markUnknown(reply, id);
  if (reply.isWaiting) return reply.save();
  markInterrupted(reply);
  await reply.save('failed');
}

/** Closes a reply that cannot go on. Nothing is resent. */
export function markInterrupted(reply: Reply): void {
  for (const { id } of callsIn(reply.parts, 'running', 'awaiting_input')) markUnknown(reply, id);
  for (const { id } of waitingCallsIn(reply.parts)) {
    reply.updateCall(id, { state: 'failed', error: NEVER_ANSWERED });
  }
  reply.add({ type: 'notice', kind: 'interrupted' });
}

/** Run at start: a message that is still streaming then was cut off by a crash. */
export async function recoverInterruptedReplies(db: Database): Promise<void> {
  for (const message of await findMessages(db, { where: { status: 'streaming' } })) {
    const reply = new Reply(db, message);
    markInterrupted(reply);
    await reply.save('failed');
  }
  for (const message of await findMessages(db, { where: { status: 'paused' } }))
    await endHeldCalls(new Reply(db, message));
}
