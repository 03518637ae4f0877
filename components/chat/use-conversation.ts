import { useMutation } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState, useSyncExternalStore } from 'react';
import type { Conversation } from '@/lib/chat/schemas';
import type { ChatBackend } from './backend';
import { ChatSession, isReplying, type ChatState } from './chat-session';
import { useDraft, type Draft } from './use-draft';

interface ConversationOptions {
  /** Read once. */
  backend: ChatBackend;
  /** Read once. Without one, the first message creates a conversation. */
  conversationId: string | null;
  hasModel: boolean;
  /** Called once the conversation is created or loaded. */
  onKnown: (conversation: Conversation) => void;
}

export interface OpenConversation {
  session: ChatSession;
  state: ChatState;
  draft: Draft;
  /** Given while a reply runs. */
  stop: (() => void) | undefined;
  /** Why the running reply could not be stopped. */
  stopError: Error | null;
}

/** On a touch screen the keyboard would cover what the user came to read. */
export function focusWithoutKeyboard(input: HTMLElement | null): void {
  if (matchMedia('(pointer: fine)').matches) input?.focus();
}

export function useConversation({
  backend,
  conversationId,
  hasModel,
  onKnown,
}: ConversationOptions): OpenConversation {
  const [session] = useState(() => new ChatSession(backend, conversationId));
  const state = useSyncExternalStore(session.subscribe, session.getState, session.getState);
  useEffect(() => session.open(), [session]);
  const announce = useEffectEvent(() => state.conversation && onKnown(state.conversation));
  useEffect(() => void announce(), [state.conversation?.id]);

  const draft = useDraft(session, hasModel);
  const replyId = isReplying(state) ? (state.messages?.at(-1)?.id ?? '') : null;
  const stopping = useMutation({ mutationFn: (_replyId: string) => session.stop() });
  return {
    session,
    state,
    draft,
    stop: replyId === null ? undefined : () => stopping.mutate(replyId),
    stopError: stopping.variables === replyId ? stopping.error : null,
  };
}
