import type { Runtime } from '@/lib/features/runtime';
import { Reply } from './reply';
import { findMessages } from './store/messages';
import { callsIn, type StoredCall, type StoredMessage } from './store/parts';

const OUTCOME_UNKNOWN =
  'The reply was interrupted while this call ran, so its outcome is unknown: it may have run. It was not sent again.';

/** Ends the calls that were running, and the `lost` ones. Nothing is resent. What waits for the user goes on waiting. */
export function markInterrupted(
  { calls }: Runtime,
  reply: Reply,
  lost: StoredCall[] = [],
): 'paused' | 'failed' {
  for (const { id, hidden } of [...callsIn(reply.parts, 'running'), ...lost]) {
    if (hidden?.resume) calls.dismiss(hidden.resume.state);
    reply.updateCall(id, {
      state: 'failed',
      error: OUTCOME_UNKNOWN,
      mayHaveRun: true,
      progress: undefined,
      hidden: { resume: undefined },
    });
  }
  if (reply.isWaiting) return 'paused';
  reply.add({ type: 'notice', kind: 'interrupted' });
  return 'failed';
}

/** A server of before 2026-07-28 asks on a connection that it holds open, which ends with the process at this end. */
export async function lostCallsIn({ calls }: Runtime, { parts }: StoredMessage): Promise<StoredCall[]> {
  const lost: StoredCall[] = [];
  for (const call of callsIn(parts, 'awaiting_input')) {
    const state = call.hidden?.resume?.state;
    if (state && (await calls.isLost(state))) lost.push(call);
  }
  return lost;
}

/** The conversation's last message, for whoever holds its claim. If that was cut off, it is ended or paused first. */
export async function lastMessage(
  runtime: Runtime,
  conversationId: string,
): Promise<StoredMessage | undefined> {
  const [message] = await findMessages(runtime.db, { where: { conversationId }, take: -1 });
  if (!message) return undefined;
  const lost = await lostCallsIn(runtime, message);
  if (message.status === 'streaming' || lost.length > 0) {
    const reply = new Reply(runtime.db, message);
    const status = markInterrupted(runtime, reply, lost);
    await reply.save(status);
    reply.end(status);
  }
  return message;
}
