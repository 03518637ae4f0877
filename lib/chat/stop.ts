import type { Chat } from './chat';
import { lastMessage } from './interrupt';
import { Reply } from './reply';
import { waitingCallsIn, type StoredMessage } from './store/parts';
import { dropCall } from './tools/run-call';

const STOPPED = 'The reply was stopped, so this call did not run.';

export async function denyPending(chat: Chat, reply: Reply, reason: string = STOPPED): Promise<void> {
  for (const call of waitingCallsIn(reply.parts)) await dropCall({ chat, reply }, call, 'denied', reason);
}

/** Ends a paused reply with a no to whatever was waiting. The caller holds the conversation's claim. */
export async function abandon(chat: Chat, paused: StoredMessage, reason?: string): Promise<void> {
  const reply = new Reply(chat.runtime.db, paused);
  await denyPending(chat, reply, reason);
  await reply.save('stopped');
  reply.end('stopped');
}

/** Ends the reply that is running or waiting, if there is one. Its calls are cancelled at their servers. */
export async function stopReply(chat: Chat): Promise<void> {
  const { runtime, conversationId } = chat;
  const claim = await runtime.replies.claim(conversationId, { stops: true });
  await claim.during(async () => {
    const last = await lastMessage(runtime, conversationId);
    if (last?.status === 'paused') await abandon(chat, last);
  });
}
