import { roleCovers } from '@/lib/features/members/roles';
import type { Scope } from '@/lib/features/scope';
import type { Prisma } from '@/lib/platform/database/generated/client';
import { notFound, PatchbayError } from '@/lib/platform/errors';
import type { Chat } from './chat';
import { askerFor } from './person';

export const WITH_NAMES = {
  agent: { select: { name: true } },
  contact: { select: { name: true } },
} satisfies Prisma.ConversationInclude;

export type ConversationRow = Prisma.ConversationGetPayload<{ include: typeof WITH_NAMES }>;

/** The columns that say whose a conversation is. */
type Owner = Pick<ConversationRow, 'organizationId' | 'userId' | 'inboxId'> &
  Partial<Pick<ConversationRow, 'contactId' | 'visitorId'>>;

/**
 * A member owns the conversations that they started, an API key those that any key started, and a widget
 * token those that its contact or visitor started in its inbox.
 */
export function ownerOf({ organizationId, actor }: Scope): Owner {
  if (actor.guest) {
    const { inboxId, contactId, visitorId } = actor.guest;
    return { organizationId, userId: null, inboxId, contactId, visitorId };
  }
  // Keys share their conversations, so the lowest role would read what the highest has asked.
  if (!actor.userId && !roleCovers(actor.role, 'tester')) {
    throw new PatchbayError(
      'FORBIDDEN',
      `With a key this takes the role tester, and yours is ${actor.role}.`,
    );
  }
  return { organizationId, userId: actor.userId, inboxId: null };
}

function isOwn(scope: Scope, row: ConversationRow): boolean {
  return Object.entries(ownerOf(scope)).every(([column, value]) => row[column as keyof Owner] === value);
}

/** Why the actor may only read the conversation, or null. */
export function readOnlyReason(scope: Scope, row: ConversationRow): string | null {
  if (!isOwn(scope, row)) return 'Someone else started this conversation, so you can only read it.';
  // Otherwise whoever had met an inbox's former agent would keep its tools.
  const hasMoved = scope.actor.guest && scope.actor.guest.agentId !== row.agentId;
  return hasMoved ? 'This conversation has ended. Start a new one.' : null;
}

/**
 * The actor's own, or for an admin any contact's and any visitor's. The role counts as it is now, not as it
 * was at the start.
 */
export async function loadConversation(scope: Scope, id: string): Promise<ConversationRow> {
  const { organizationId } = ownerOf(scope);
  const row = await scope.runtime.db.conversation.findFirst({
    where: { id, organizationId },
    include: WITH_NAMES,
  });
  const isReadable =
    row && (isOwn(scope, row) || ((row.contactId ?? row.inboxId) && roleCovers(scope.actor.role, 'admin')));
  if (!isReadable) throw notFound('conversation');
  await askerFor(scope, row);
  return row;
}

/** The way into everything that happens in a conversation. Only its owner may write. */
export async function openChat(scope: Scope, id: string, purpose: 'read' | 'write' = 'write'): Promise<Chat> {
  const { runtime, actor, organizationId, commit } = scope;
  const row = await loadConversation(scope, id);
  const reason = purpose === 'write' && readOnlyReason(scope, row);
  if (reason) throw new PatchbayError('FORBIDDEN', reason);
  const { agentId, contactId, isAnonymous } = row;
  return { runtime, actor, organizationId, commit, agentId, conversationId: id, contactId, isAnonymous };
}
