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

/** A member owns the conversations that they started, and an API key those that any key started. */
export function ownerOf({ organizationId, actor }: Scope): { organizationId: string; userId: string | null } {
  // Keys share their conversations, so the lowest role would read what the highest has asked.
  if (!actor.userId && !roleCovers(actor.role, 'tester')) {
    throw new PatchbayError(
      'FORBIDDEN',
      `With a key this takes the role tester, and yours is ${actor.role}.`,
    );
  }
  return { organizationId, userId: actor.userId };
}

/** The actor's own, or for an admin any contact's. The role counts as it is now, not as it was at the start. */
export async function loadConversation(scope: Scope, id: string): Promise<ConversationRow> {
  const { organizationId, userId } = ownerOf(scope);
  const row = await scope.runtime.db.conversation.findFirst({
    where: { id, organizationId },
    include: WITH_NAMES,
  });
  const isReadable =
    row && (row.userId === userId || (row.contactId && roleCovers(scope.actor.role, 'admin')));
  if (!isReadable) throw notFound('conversation');
  await askerFor(scope, row);
  return row;
}

/** The way into everything that happens in a conversation. Only its owner may write. */
export async function openChat(scope: Scope, id: string, purpose: 'read' | 'write' = 'write'): Promise<Chat> {
  const { runtime, actor, organizationId, commit } = scope;
  const { agentId, userId, contactId, isAnonymous } = await loadConversation(scope, id);
  if (purpose === 'write' && userId !== actor.userId) {
    throw new PatchbayError('FORBIDDEN', 'Someone else started this conversation, so you can only read it.');
  }
  return { runtime, actor, organizationId, commit, agentId, conversationId: id, contactId, isAnonymous };
}
