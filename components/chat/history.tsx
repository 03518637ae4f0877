import type { ReactNode } from 'react';
import { HistoryList } from '@/components/widget/history-list';
import type { Conversation, ListConversationsInput } from '@/lib/chat/schemas';
import { api } from '@/lib/console/api';
import { hrefOf, placeOf } from './place';

interface HistoryProps {
  path: string;
  filter: Pick<ListConversationsInput, 'agentId' | 'as'>;
  currentId: string | null;
  /** Null asks for a new conversation. */
  onOpen: (conversation: Conversation | null) => void;
}

/** A member's conversations, each a link into the console. */
export function History({ path, ...props }: HistoryProps): ReactNode {
  return (
    <HistoryList
      {...props}
      client={api}
      hrefOf={(conversation) => hrefOf(path, placeOf(conversation))}
      onCurrentDeleted={() => props.onOpen(null)}
    />
  );
}
