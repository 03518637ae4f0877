import { setTimeout as sleep } from 'node:timers/promises';
import type { Runtime } from '@/lib/features/runtime';
import { lastMessage, lostCallsIn } from './interrupt';
import { findMessages } from './store/messages';

const RETRY_MS = 1000;
const BATCH = 100;

/** Ends or pauses the conversation's reply, unless a replica is writing it. */
export async function recoverReply(runtime: Runtime, conversationId: string): Promise<void> {
  const claim = await runtime.replies.tryClaim(conversationId);
  await claim?.during(() => lastMessage(runtime, conversationId));
}

async function recoverAll(runtime: Runtime): Promise<void> {
  const listed = (status: 'streaming' | 'paused'): Promise<{ id: string; conversationId: string }[]> =>
    runtime.db.message.findMany({ where: { status }, select: { id: true, conversationId: true } });
  for (const { conversationId } of await listed('streaming')) await recoverReply(runtime, conversationId);

  const paused = (await listed('paused')).map(({ id }) => id);
  while (paused.length > 0) {
    for (const message of await findMessages(runtime.db, {
      where: { id: { in: paused.splice(0, BATCH) } },
    })) {
      if ((await lostCallsIn(runtime, message)).length > 0)
        await recoverReply(runtime, message.conversationId);
    }
  }
}

/**
 * Recovers the replies that were cut off: now, whenever a replica goes, and when one could not store its end.
 * Answers how to stop.
 */
export async function keepRecoveringReplies(runtime: Runtime): Promise<() => Promise<void>> {
  const stopping = new AbortController();
  const { signal } = stopping;
  let rounds = Promise.resolve();
  let isQueued = false;

  async function round(): Promise<void> {
    isQueued = false;
    if (signal.aborted) return;
    try {
      await recoverAll(runtime);
    } catch (error) {
      runtime.log.warn({ err: error }, 'Interrupted replies could not be recovered yet');
      await sleep(RETRY_MS, undefined, { signal }).then(queue, () => {});
    }
  }
  function queue(): void {
    if (!isQueued) rounds = rounds.then(round);
    isQueued = true;
  }

  runtime.replies.onCutOff(queue);
  queue();
  await rounds;
  return () => {
    stopping.abort();
    return rounds;
  };
}
