import { notFound, PatchbayError } from '@/lib/platform/errors';
import type { Chat } from './chat';
import { launch, requireModel, type Opening, type Setting } from './launch';
import { runLoop } from './loop';
import { Reply } from './reply';
import type { ChatEvent, DecideInput } from './schemas';
import { findCall, findMessages, savePart } from './store/messages';
import { addressOf, callsIn, isCommandReply, type StoredCall } from './store/parts';
import { dropCall, runCall } from './tools/run-call';

const DENIED = 'The user denied this call. It did not run.';

function alreadyAnswered(): PatchbayError {
  return new PatchbayError('CONFLICT', 'This call is not waiting for an answer any more.');
}

async function notWaiting({ runtime, conversationId }: Chat, pendingId: string): Promise<PatchbayError> {
  return (await findCall(runtime.db, conversationId, pendingId))
    ? alreadyAnswered()
    : notFound('pending item');
}

/** Leaves the pause and stores the decision as one write, which only one of several answers can make. */
async function leavePause({ runtime, organizationId }: Chat, decided: StoredCall): Promise<void> {
  const address = addressOf(decided.id);
  await runtime.db.$transaction(async (tx) => {
    const { count } = await tx.message.updateMany({
      where: { id: address.messageId, status: 'paused' },
      data: { status: 'streaming' },
    });
    if (count === 0) throw alreadyAnswered();
    await savePart(tx, { organizationId, ...address }, decided);
  });
}

async function openDecision(
  chat: Chat,
  setting: Setting,
  { pendingId, accept }: DecideInput,
): Promise<Opening> {
  const { db } = chat.runtime;
  const earlier = await findMessages(db, { where: { conversationId: chat.conversationId } });
  const message = earlier.pop();
  const waiting = callsIn(message?.parts ?? [], 'awaiting_approval').find(({ id }) => id === pendingId);
  if (!message || !waiting) {
    throw await notWaiting(chat, pendingId);
  }
  const access = isCommandReply(message) ? null : requireModel(setting);

  const call: StoredCall = {
    ...waiting,
    ...(accept ? { state: 'running' } : { state: 'denied', error: DENIED }),
  };
  await leavePause(chat, call);
  const reply = new Reply(db, {
    ...message,
    status: 'streaming',
    parts: message.parts.with(addressOf(call.id).position, call),
  });
  return {
    reply,
    async work(run) {
      await (accept ? runCall(run, call, { isApproved: true }) : dropCall(run, call, 'denied', DENIED));
      if (reply.isWaiting) return 'paused';
      return access ? runLoop(run, setting.agent, access, earlier) : 'done';
    },
  };
}

/** Approves or denies one call. The reply goes on once nothing else waits. */
export async function decide(chat: Chat, input: DecideInput): Promise<AsyncGenerator<ChatEvent>> {
  const { replies } = chat.runtime;
  // A call can be answered while its neighbours still run. The answer then waits for the pause.
  for (
    let running = replies.find(chat.conversationId);
    running;
    running = replies.find(chat.conversationId)
  ) {
    const reply = await running.reply;
    const isWaiting =
      reply && callsIn(reply.parts, 'awaiting_approval').some(({ id }) => id === input.pendingId);
    if (reply && !isWaiting) {
      throw await notWaiting(chat, input.pendingId);
    }
    await running.ended;
  }
  return launch(chat, (setting) => openDecision(chat, setting, input));
}
