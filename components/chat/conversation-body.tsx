import { MessageSquareOff } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useLayoutEffect, useMemo, useRef, type ReactNode } from 'react';
import type { CardHost } from '@/components/cards/types';
import { Callout } from '@/components/ui/callout';
import { EmptyState } from '@/components/ui/empty-state';
import { Skeleton } from '@/components/ui/skeleton';
import { useErrorMessage } from '@/components/ui/use-error-message';
import type { ChatActions } from './chat-context';
import { useMarkdown } from './reply-text';
import { Transcript } from './transcript';
import type { OpenConversation } from './use-conversation';
import type { Draft } from './use-draft';

interface ConversationBodyProps {
  open: OpenConversation;
  /** The way on from a conversation that cannot be opened. */
  startOver: ReactNode;
  isForTesting?: boolean;
  /** Must keep its identity between renders. */
  allowOrigin?: CardHost['allowOrigin'];
  /** Shown while there are no messages. */
  welcome: ReactNode;
  /** The composer, and whatever goes with it. */
  children: ReactNode;
}

function useActions(
  { session, state: { conversation }, draft }: OpenConversation,
  isForTesting: boolean,
  allowOrigin: CardHost['allowOrigin'],
): ChatActions {
  const { id, contactId, contactName, isReadOnly = false } = conversation ?? {};
  // The actions keep their identity, or every keystroke would draw every message again.
  const offer = useRef(draft.offerFromCard);
  useLayoutEffect(() => {
    offer.current = draft.offerFromCard;
  });
  return useMemo(
    () => ({
      cardHost: id
        ? {
            ...session.backend.cards(id),
            offerMessage: (...message) => !isReadOnly && offer.current(...message),
            showsTimeline: isForTesting,
            allowOrigin,
          }
        : null,
      files: session.backend.files,
      decide: (callId, answer) => session.decide(callId, answer),
      authorize: session.backend.authorize,
      loadTrace: (callId) => session.backend.loadTrace(id ?? '', callId),
      contact: contactId ? { id: contactId, name: contactName ?? '' } : null,
      isReadOnly,
      isForTesting,
    }),
    [session, id, contactId, contactName, isReadOnly, isForTesting, allowOrigin],
  );
}

function Messages({
  open,
  startOver,
  allowOrigin,
  isForTesting = false,
  welcome,
}: Omit<ConversationBodyProps, 'children'>): ReactNode {
  const t = useTranslations('chat');
  const messageOf = useErrorMessage();
  const { messages, outgoing, outage } = open.state;
  const actions = useActions(open, isForTesting, allowOrigin);
  // Fetched now, so that it is there for the first reply.
  useMarkdown();

  if (outage?.final) {
    return (
      <EmptyState
        icon={<MessageSquareOff />}
        title={t('unavailable')}
        description={messageOf(outage.error)}
        className="flex-1 justify-center"
      >
        {startOver}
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
  if (messages.length === 0 && outgoing === null) return welcome;
  return <Transcript messages={messages} outgoing={outgoing} actions={actions} />;
}

export function ConversationBody({ children, ...props }: ConversationBodyProps): ReactNode {
  const t = useTranslations('chat');
  const messageOf = useErrorMessage();
  const { outage } = props.open.state;
  const { stopError, draft } = props.open;
  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col">
      <Messages {...props} />
      <div hidden={outage?.final} className="mx-auto flex w-full max-w-3xl flex-col gap-2 px-4 pb-4">
        {/* A message that could not be sent already says as much. */}
        {outage && !draft.note?.failed && <Callout tone="warning">{t('reconnecting')}</Callout>}
        {stopError && (
          <Callout tone="danger" title={t('notStopped')}>
            {messageOf(stopError)}
          </Callout>
        )}
        {children}
      </div>
    </div>
  );
}

export function DraftNote({ note }: Pick<Draft, 'note'>): ReactNode {
  return (
    <div aria-live="polite" className="empty:absolute">
      {note && <Callout tone={note.failed ? 'danger' : 'accent'}>{note.text}</Callout>}
    </div>
  );
}
