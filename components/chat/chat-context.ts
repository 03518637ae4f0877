import { createContext, use } from 'react';
import type { CardHost } from '@/components/cards/types';

export interface ChatActions {
  /** Null until the conversation exists. */
  cardHost: CardHost | null;
  decide: (callId: string, accept: boolean) => Promise<void>;
  /** Left out where the reader may not see executions. */
  executionHref?: (executionId: string) => string;
}

export const ChatContext = createContext<ChatActions | null>(null);

export function useChatActions(): ChatActions {
  const actions = use(ChatContext);
  if (!actions) throw new Error('Messages can be shown only inside a <Transcript>.');
  return actions;
}
