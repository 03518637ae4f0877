import { useMutation } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState, useSyncExternalStore } from 'react';
import { toast } from 'sonner';
import { useErrorMessage } from '@/components/ui/use-error-message';
import type { Conversation } from '@/lib/chat/schemas';
import { ChatSession, isReplying, type ChatState } from './chat-session';
import { consoleBackend } from './console-backend';
import type { Place } from './place';
import { useDraft, type Draft } from './use-draft';

/** One stay in a conversation. */
export interface Visit {
  /** Read once. Without a conversation, the first message creates one. */
  place: Place & { agent: string };
  /** Called once the conversation is created or loaded. */
  onKnown: (conversation: Conversation) => void;
  newHref: string;
}

export interface OpenConversation {
  session: ChatSession;
  state: ChatState;
  draft: Draft;
  /** Given while a reply runs. */
  stop: (() => void) | undefined;
}

/** On a touch screen the keyboard would cover what the user came to read. */
export function focusWithoutKeyboard(input: HTMLElement | null): void {
  if (matchMedia('(pointer: fine)').matches) input?.focus();
}

export function useConversation({ place, onKnown }: Visit, hasModel: boolean): OpenConversation {
  const messageOf = useErrorMessage();
  const [session] = useState(() => {
    const start = { agentId: place.agent, contactId: place.contact, isAnonymous: place.anonymous };
    return new ChatSession(consoleBackend(start), place.conversation);
  });
  const state = useSyncExternalStore(session.subscribe, session.getState, session.getState);
  useEffect(() => session.open(), [session]);
  const announce = useEffectEvent(() => state.conversation && onKnown(state.conversation));
  useEffect(() => void announce(), [state.conversation?.id]);

  const draft = useDraft(session, hasModel);
  const stopping = useMutation({
    mutationFn: () => session.stop(),
    onError: (error) => toast.error(messageOf(error)),
  });
  return { session, state, draft, stop: isReplying(state) ? () => stopping.mutate() : undefined };
}
