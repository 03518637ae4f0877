import { roleCovers } from '@/lib/features/members/roles';
import type { Scope } from '@/lib/features/scope';
import { notFound } from '@/lib/platform/errors';
import type { Chat } from './chat';
import type { CallTrace, ConversationDetail } from './schemas';
import { addressOf, callIdOf } from './store/parts';

/** Adds each call's headers and wire messages, for a reader who may see them. */
export async function withTraces(
  { runtime, actor, organizationId }: Scope,
  conversation: ConversationDetail,
): Promise<ConversationDetail> {
  if (!roleCovers(actor.role, 'tester')) return conversation;
  const rows = await runtime.db.messagePart.findMany({
    where: { organizationId, message: { conversationId: conversation.id } },
    select: { messageId: true, position: true, trace: true },
  });
  const traces = new Map(
    rows.map((row) => [callIdOf(row.messageId, row.position), row.trace as CallTrace | null]),
  );
  const messages = conversation.messages.map((message) => ({
    ...message,
    parts: message.parts.map((part) => (part.type === 'call' ? { ...part, ...traces.get(part.id) } : part)),
  }));
  return { ...conversation, messages };
}

export async function readTrace(
  { runtime, organizationId, conversationId }: Chat,
  callId: string,
): Promise<CallTrace> {
  const row = await runtime.db.messagePart.findFirst({
    where: { organizationId, ...addressOf(callId), message: { conversationId } },
    select: { trace: true },
  });
  if (!row) throw notFound('call');
  return (row.trace as CallTrace | null) ?? {};
}
