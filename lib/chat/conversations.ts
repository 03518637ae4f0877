import { loadAgent } from '@/lib/features/agents/store';
import { recordAuditEvent } from '@/lib/features/audit/record';
import { getInbox } from '@/lib/features/inboxes/manage';
import { roleCovers } from '@/lib/features/members/roles';
import { pageWindow, type Rows } from '@/lib/features/paging';
import type { PageInput } from '@/lib/features/schemas';
import type { Scope } from '@/lib/features/scope';
import type { Database } from '@/lib/platform/database/client';
import type { Prisma } from '@/lib/platform/database/generated/client';
import { notFound, PatchbayError } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import {
  loadConversation,
  openChat,
  ownerOf,
  readOnlyReason,
  WITH_NAMES,
  type ConversationRow,
} from './access';
import { currentMessages } from './follow';
import { messageFor } from './member-view';
import { askerFor } from './person';
import type {
  ChatAgent,
  Conversation,
  ConversationDetail,
  CreateConversationInput,
  ListConversationsInput,
} from './schemas';
import { stopReply } from './stop';

const HELD_AS = {
  self: { contactId: null, isAnonymous: false },
  contact: { contactId: { not: null } },
  anonymous: { isAnonymous: true },
} satisfies Record<string, Prisma.ConversationWhereInput>;

function present(scope: Scope, row: ConversationRow): Conversation {
  const { id, agentId, contactId, isAnonymous, title } = row;
  return {
    id,
    agentId,
    agentName: row.agent.name,
    contactId,
    contactName: row.contact?.name ?? null,
    isAnonymous,
    isReadOnly: readOnlyReason(scope, row) !== null,
    title,
    createdAt: row.createdAt.toISOString(),
    updatedAt: row.updatedAt.toISOString(),
  };
}

/** Leaves out what the actor's role no longer opens. */
function listable(scope: Scope, contactId: string | undefined): Prisma.ConversationWhereInput {
  const {
    organizationId,
    actor: { role, guest },
  } = scope;
  if (guest) return ownerOf(scope);
  if (roleCovers(role, 'admin')) return contactId ? { organizationId, contactId } : ownerOf(scope);
  if (contactId) {
    throw new PatchbayError(
      'FORBIDDEN',
      `Listing a contact's conversations takes the role admin, and yours is ${role}.`,
    );
  }
  return { ...ownerOf(scope), ...(roleCovers(role, 'tester') ? { contactId: null } : HELD_AS.self) };
}

export function listConversations(scope: Scope, input: ListConversationsInput): Promise<Rows<Conversation>> {
  const where = {
    ...listable(scope, input.contactId),
    agentId: input.agentId,
    AND: input.as && HELD_AS[input.as],
  };
  return conversationsWhere(scope, scope.runtime.db, where, input);
}

export async function listInboxConversations(
  scope: Scope,
  input: PageInput & { id: string },
): Promise<Rows<Conversation>> {
  const { id: inboxId } = await getInbox(scope, input.id);
  // One person's list is short, and must not wait behind a search. This one grows without bound.
  const { runtime, organizationId } = scope;
  return conversationsWhere(scope, runtime.longReads, { organizationId, inboxId }, input);
}

async function conversationsWhere(
  scope: Scope,
  { conversation }: Database,
  where: Prisma.ConversationWhereInput,
  input: PageInput,
): Promise<Rows<Conversation>> {
  const rows = await conversation.findMany({
    where,
    include: WITH_NAMES,
    orderBy: [{ updatedAt: 'desc' }, { id: 'desc' }],
    ...pageWindow(input),
  });
  return { count: await conversation.count({ where }), results: rows.map((row) => present(scope, row)) };
}

export async function listChatAgents(
  { runtime: { db }, organizationId }: Scope,
  input: Parameters<typeof pageWindow>[0],
): Promise<Rows<ChatAgent>> {
  const where = { organizationId };
  const rows = await db.agent.findMany({
    where,
    select: { id: true, name: true, modelId: true },
    orderBy: [{ name: 'asc' }, { id: 'asc' }],
    ...pageWindow(input),
  });
  return {
    count: await db.agent.count({ where }),
    results: rows.map(({ id, name, modelId }) => ({ id, name, hasModel: modelId !== null })),
  };
}

export async function createConversation(
  scope: Scope,
  input: CreateConversationInput,
): Promise<Conversation> {
  const { runtime, organizationId, actor } = scope;
  const { agentId } = input;
  const { guest } = actor;
  if (guest && agentId !== guest.agentId) throw notFound('agent');
  const isAnonymous = guest ? !guest.contactId : input.isAnonymous;
  await loadAgent(runtime, organizationId, agentId);
  const { contact } = await askerFor(scope, input);
  const data = { id: newId('conv'), agentId, contactId: contact?.id, isAnonymous, ...ownerOf(scope) };
  const row = await runtime.db.$transaction(async (tx) => {
    if (contact && !guest)
      await recordAuditEvent(tx, actor, 'contact.chatted_as', contact.id, {
        agentId,
        conversationId: data.id,
      });
    return tx.conversation.create({ data, include: WITH_NAMES });
  });
  return present(scope, row);
}

export async function getConversation(scope: Scope, id: string): Promise<ConversationDetail> {
  const row = await loadConversation(scope, id);
  const messages = await currentMessages(scope.runtime, id);
  return { ...present(scope, row), messages: messages.map((message) => messageFor(scope.actor, message)) };
}

export async function deleteConversation(scope: Scope, id: string): Promise<void> {
  await stopReply(await openChat(scope, id));
  await scope.runtime.db.conversation.deleteMany({ where: { id } });
}
