import { MessageSquareOff } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useLayoutEffect, useMemo, useRef, type ReactNode } from 'react';
import type { CardHost } from '@/components/cards/types';
import type { ChatActions } from '@/components/chat/chat-context';
import type { ChatSession, ChatState } from '@/components/chat/chat-session';
import { useMarkdown } from '@/components/chat/reply-text';
import { Transcript } from '@/components/chat/transcript';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Skeleton } from '@/components/ui/skeleton';
import { useErrorMessage } from '@/components/ui/use-error-message';

interface ConversationBodyProps {
  session: ChatSession;
  state: ChatState;
  agentId: string;
  offerMessage: CardHost['offerMessage'];
  /** Shown while there are no messages. */
  children: ReactNode;
}

export function ConversationBody({
  session,
  state,
  agentId,
  offerMessage,
  children,
}: ConversationBodyProps): ReactNode {
  const t = useTranslations();
  const messageOf = useErrorMessage();
  const { id, messages, outgoing, outage } = state;
  // Fetched now, so that it is there for the first reply.
  useMarkdown();

  // The actions keep their identity, or every keystroke would draw every message again.
  const offer = useRef(offerMessage);
  useLayoutEffect(() => {
    offer.current = offerMessage;
  });
  const actions = useMemo<ChatActions>(
    () => ({
      cardHost:
        id === null
          ? null
          : { ...session.backend.cards(id), offerMessage: (...message) => offer.current(...message) },
      decide: (callId, accept) => session.decide(callId, accept),
      executionHref: (executionId) => `/executions?id=${executionId}`,
    }),
    [session, id],
  );

  if (outage?.final) {
    return (
      <EmptyState
        icon={<MessageSquareOff />}
        title={t('chat.unavailable')}
        description={messageOf(outage.error)}
        className="flex-1 justify-center"
      >
        <ButtonLink href={`/playground?agent=${agentId}`}>{t('playground.history.new')}</ButtonLink>
      </EmptyState>
    );
  }
  if (!messages) {
    return (
      <div className="mx-auto flex w-full max-w-3xl flex-1 flex-col gap-6 px-4 py-6">
        <Skeleton className="h-9 w-2/5 self-end rounded-2xl" />
        <Skeleton className="h-20 w-4/5" />
      </div>
    );
  }
  if (messages.length === 0 && outgoing === null) return children;
  return <Transcript messages={messages} outgoing={outgoing} actions={actions} />;
}
