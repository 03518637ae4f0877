import { setTimeout as sleep } from 'node:timers/promises';
import type { Runtime } from '@/lib/features/runtime';
import type { Chat } from './chat';
import { eventsFor } from './member-view';
import { recoverReply } from './recover';
import type { ChatEvent, Message } from './schemas';
import { findMessages } from './store/messages';
import { publicMessage } from './store/parts';

const RETRY_MS = 50;

/** All messages as they are now, on whichever replica the last one is being written. */
export async function currentMessages(runtime: Runtime, conversationId: string): Promise<Message[]> {
  const load = async (): Promise<Message[]> =>
    (await findMessages(runtime.db, { where: { conversationId } })).map(publicMessage);
  const stored = await load();
  if (stored.at(-1)?.status !== 'streaming') return stored;
  const live = await runtime.replies.current(conversationId);
  if (live) return stored.map((message) => (message.id === live.id ? live : message));
  // It has just ended, or was cut off. Reading must work even while nothing can be written.
  await recoverReply(runtime, conversationId).catch(() => runtime.replies.noteCutOff());
  return load();
}

async function* follow(runtime: Runtime, conversationId: string): AsyncGenerator<ChatEvent> {
  let wasRunning = false;
  for (let attempt = 0; ; attempt++) {
    for await (const event of runtime.replies.watch(conversationId)) {
      wasRunning = true;
      yield event;
      if (event.type === 'status') return;
    }
    const [latest] = await findMessages(runtime.db, { where: { conversationId }, take: -1 });
    if (!latest) return;
    if (latest.status !== 'streaming') {
      yield { type: 'message', message: publicMessage(latest) };
      if (wasRunning) yield { type: 'status', messageId: latest.id, status: latest.status };
      return;
    }
    await recoverReply(runtime, conversationId);
    if (attempt > 0) await sleep(RETRY_MS);
  }
}

/** The latest message as it stands and, while it is being written, every change to it. */
export async function watchConversation({
  runtime,
  actor,
  conversationId,
}: Chat): Promise<AsyncGenerator<ChatEvent>> {
  const events = follow(runtime, conversationId);
  // Joined before the response begins, so that whoever has the response misses nothing.
  const first = await events.next();
  const all = (async function* () {
    try {
      if (!first.done) yield first.value;
      yield* events;
    } finally {
      await events.return(undefined);
    }
  })();
  return eventsFor(actor, all);
}
