import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import type { Conversation } from '@/lib/chat/schemas';
import { consoleBackend } from './console-backend';
import type { Place } from './place';
import { useConversation, type OpenConversation } from './use-conversation';

/** One stay in a conversation, in the console. */
export interface Visit {
  /** Read once. Without a conversation, the first message creates one. */
  place: Place & { agent: string };
  /** Called once the conversation is created or loaded. */
  onKnown: (conversation: Conversation) => void;
  newHref: string;
}

export function useVisit({ place, onKnown }: Visit, hasModel: boolean): OpenConversation {
  const backend = consoleBackend({
    agentId: place.agent,
    contactId: place.contact,
    isAnonymous: place.anonymous,
  });
  return useConversation({ backend, conversationId: place.conversation, hasModel, onKnown });
}

export function StartOver({ visit }: { visit: Visit }): ReactNode {
  const t = useTranslations('chat.history');
  return <ButtonLink href={visit.newHref}>{t('new')}</ButtonLink>;
}
