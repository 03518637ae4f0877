import { createContext, use } from 'react';
import type { FileBackend } from '@/components/attachments/file-backend';
import type { CardHost } from '@/components/cards/types';
import type { CallTrace } from '@/lib/chat/schemas';
import type { Answer } from './backend';

export interface ChatActions {
  /** Null until the conversation exists. */
  cardHost: CardHost | null;
  files: FileBackend;
  decide: (callId: string, answer: Answer) => Promise<void>;
  /** Answers the address at which the conversation's person signs in to a tool. */
  authorize: (toolId: string, locale: string) => Promise<string>;
  loadTrace: (callId: string) => Promise<CallTrace>;
  /** Whose access the conversation uses, if not the reader's own. */
  contact: { id: string; name: string } | null;
  isReadOnly: boolean;
  /** Also shows headers, wire messages and executions. */
  isForTesting: boolean;
}

export const ChatContext = createContext<ChatActions | null>(null);

export function useChatActions(): ChatActions {
  const actions = use(ChatContext);
  if (!actions) throw new Error('Messages can be shown only inside a <Transcript>.');
  return actions;
}
