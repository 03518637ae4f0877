import type { Asker } from '@/lib/calls/types';
import { askerOf } from '@/lib/features/contacts/asker';
import { roleCovers } from '@/lib/features/members/roles';
import type { Scope } from '@/lib/features/scope';
import { fieldError, PatchbayError } from '@/lib/platform/errors';

/** Whose access a chat uses. With neither field, the caller's own. */
export interface Person {
  contactId?: string | null;
  isAnonymous?: boolean;
}

/** Checks that the caller may be this person, and loads them as they are now. */
export async function askerFor(scope: Scope, { contactId, isAnonymous }: Person): Promise<Asker> {
  if (!isAnonymous || scope.actor.guest) return askerOf(scope, contactId);
  if (contactId) throw fieldError('isAnonymous', 'Choose a contact or anonymous, not both.');
  const { role } = scope.actor;
  if (!roleCovers(role, 'tester')) {
    throw new PatchbayError(
      'FORBIDDEN',
      `Chatting as anonymous takes the role tester, and yours is ${role}.`,
    );
  }
  return {};
}

/** For each listing and each call, so that a change to the contact holds from the very next one. */
export async function askerIn(
  chat: Scope & Person & { conversationId: string },
  agent: Asker['agent'],
): Promise<Asker> {
  return { ...(await askerFor(chat, chat)), conversationId: chat.conversationId, agent };
}
