import { notFound, PatchbayError } from '@/lib/platform/errors';
import type { Chat, Run } from './chat';
import { finishConnecting } from './connect';
import { lastMessage } from './interrupt';
import { launch, requireModel, type Opening, type Setting } from './launch';
import { runLoop } from './loop';
import { withAnswer } from './questions/answer';
import { Reply } from './reply';
import type { ChatEvent, DecideInput } from './schemas';
import { findCall, savePart } from './store/messages';
import { addressOf, callIdIn, callsIn, findWaiting, isCommandReply, type StoredCall } from './store/parts';
import { allEnded, dropCall, runCall } from './tools/run-call';
import { connected, declined } from './tools/stand-in';

const DENIED = 'The user denied this call. It did not run.';

function alreadyAnswered(): PatchbayError {
  return new PatchbayError('CONFLICT', 'This call is not waiting for an answer any more.');
}

async function notWaiting({ runtime, conversationId }: Chat, pendingId: string): Promise<PatchbayError> {
  return (await findCall(runtime.db, conversationId, callIdIn(pendingId)))
    ? alreadyAnswered()
    : notFound('pending item');
}

/** Leaves the pause and stores the decision as one write, which only one of several answers can make. */
async function leavePause(
  { runtime, organizationId }: Chat,
  messageId: string,
  decided: StoredCall[],
): Promise<void> {
  await runtime.db.$transaction(async (tx) => {
    const { count } = await tx.message.updateMany({
      where: { id: messageId, status: 'paused' },
      data: { status: 'streaming' },
    });
    if (count === 0) throw alreadyAnswered();
    for (const call of decided) await savePart(tx, { organizationId, ...addressOf(call.id) }, call);
  });
}

function decidedCall(call: StoredCall, input: DecideInput): StoredCall {
  const { accept } = input;
  if (call.state === 'awaiting_input') return withAnswer(call, input);
  if (call.state === 'awaiting_approval') {
    return accept
      ? { ...call, state: 'running', hidden: { ...call.hidden, isApproved: true } }
      : { ...call, state: 'denied', error: DENIED };
  }
  if (!accept) return { ...call, ...declined(call) };
  return { ...call, ...(call.isStandIn ? connected(call) : { state: 'running' }) };
}

async function carryOut(run: Run, call: StoredCall): Promise<void> {
  if (call.state === 'running') await runCall(run, call);
  else if (call.error) await dropCall(run, call, 'denied', call.error);
}

async function openDecision(chat: Chat, setting: Setting, input: DecideInput): Promise<Opening> {
  const { pendingId, accept, code } = input;
  const { db } = chat.runtime;
  const message = await lastMessage(chat.runtime, chat.conversationId);
  const waiting = findWaiting(message?.parts ?? [], pendingId);
  if (!message || !waiting) {
    throw await notWaiting(chat, pendingId);
  }
  const access = isCommandReply(message) ? null : requireModel(setting);

  const isConnect = waiting.state === 'awaiting_connection';
  if (isConnect && accept) await finishConnecting(chat, setting.agent, waiting, code);
  // One answer about a connection holds for every call that waits for that tool.
  const answered = isConnect
    ? callsIn(message.parts, 'awaiting_connection').filter(({ toolId }) => toolId === waiting.toolId)
    : [waiting];
  const decided = answered.map((call) => decidedCall(call, input));
  await leavePause(chat, message.id, decided);
  const reply = new Reply(db, {
    ...message,
    status: 'streaming',
    parts: decided.reduce((parts, call) => parts.with(addressOf(call.id).position, call), message.parts),
  });
  return {
    reply,
    async work(run) {
      await allEnded(decided.map((call) => carryOut(run, call)));
      if (reply.isWaiting) return 'paused';
      return access ? runLoop(run, setting.agent, access) : 'done';
    },
  };
}

/** Answers one call, one connection or one question. The reply goes on once nothing else waits. */
export async function decide(chat: Chat, input: DecideInput): Promise<AsyncGenerator<ChatEvent>> {
  const claim = await chat.runtime.replies.claimFor(chat.conversationId, { answers: input.pendingId });
  if (!claim) throw await notWaiting(chat, input.pendingId);
  return launch(chat, claim, (setting) => openDecision(chat, setting, input));
}
