import { loadAgent } from '@/lib/features/agents/store';
import { askerOf } from '@/lib/features/contacts/asker';
import { pageWindow, type Rows } from '@/lib/features/paging';
import type { Scope } from '@/lib/features/scope';
import type { Conversation as ConversationRow } from '@/lib/platform/database/generated/client';
import { notFound } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import type { Chat } from './chat';
import type { ChatEvent, Conversation, ConversationDetail, ListConversationsInput } from './schemas';
import { stopReply } from './stop';
import { findMessages } from './store/messages';
import { publicMessage } from './store/parts';

/** A member reaches the conversations that they started, and an API key those that any key started. */
function ownedBy({ organizationId, actor }: Scope): { organizationId: string; userId: string | null } {
  return { organizationId, userId: actor.userId };
}

function present({ id, agentId, title, createdAt, updatedAt }: ConversationRow): Conversation {
  return { id, agentId, title, createdAt: createdAt.toISOString(), updatedAt: updatedAt.toISOString() };
}

async function loadConversation(scope: Scope, id: string): Promise<ConversationRow> {
  const row = await scope.runtime.db.conversation.findFirst({ where: { id, ...ownedBy(scope) } });
  if (!row) throw notFound('conversation');
  return row;
}

/** The way into everything that happens in a conversation. Throws 404 unless the actor owns it. */
export async function openChat(scope: Scope, id: string): Promise<Chat> {
  const { runtime, organizationId, actor } = scope;
  const { agentId } = await loadConversation(scope, id);
  return { runtime, organizationId, actorId: actor.id, agentId, conversationId: id };
}

export async function listConversations(
  scope: Scope,
  input: ListConversationsInput,
): Promise<Rows<Conversation>> {
  const { conversation } = scope.runtime.db;
  const { contact } = await askerOf(scope, input.contactId);
  const where = {
    ...(contact ? { organizationId: scope.organizationId, contactId: contact.id } : ownedBy(scope)),
    agentId: input.agentId,
  };
  const rows = await conversation.findMany({
    where,
    orderBy: [{ updatedAt: 'desc' }, { id: 'desc' }],
    ...pageWindow(input),
  });
  return { count: await conversation.count({ where }), results: rows.map(present) };
}

export async function createConversation(scope: Scope, agentId: string): Promise<Conversation> {
  const { runtime, organizationId } = scope;
  await loadAgent(runtime, organizationId, agentId);
  return present(
    await runtime.db.conversation.create({ data: { id: newId('conv'), agentId, ...ownedBy(scope) } }),
  );
}

export async function getConversation(scope: Scope, id: string): Promise<ConversationDetail> {
  const { db, replies } = scope.runtime;
  const row = await loadConversation(scope, id);
  // A running reply is a little ahead of the database.
  const live = (await replies.find(id)?.reply)?.message;
  const stored = await findMessages(db, { where: { conversationId: id } });
  return {
    ...present(row),
    messages: stored.map((message) => publicMessage(message.id === live?.id ? live : message)),
  };
}

export async function deleteConversation(scope: Scope, id: string): Promise<void> {
  await stopReply(await openChat(scope, id));
  await scope.runtime.db.conversation.deleteMany({ where: { id } });
}

/** The latest message as it stands and, while it is being written, every change to it. */
export async function watchConversation({
  runtime,
  conversationId,
}: Chat): Promise<AsyncGenerator<ChatEvent>> {
  const reply = await runtime.replies.find(conversationId)?.reply;
  if (reply) return reply.watch();
  const latest = await findMessages(runtime.db, { where: { conversationId }, take: -1 });
  return (async function* () {
    for (const message of latest) yield { type: 'message', message: publicMessage(message) };
  })();
}
