import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { ArrowLeft, History, SquarePen } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { LoadFailure } from '@/components/console/load-failure';
import { Skeleton } from '@/components/ui/skeleton';
import type { ApiClient } from '@/lib/api/router';
import type { PublicInbox } from '@/lib/features/widget/public-inbox';
import { widgetClient, type Closure } from './client';
import { Conversation } from './conversation';
import { Closed, Frame, Greeting, HeaderButton } from './frame';
import { HistoryList } from './history-list';
import type { HostLink } from './host-link';
import { contactPass, visitorPass, VISITOR } from './pass';
import type { HostState } from './protocol';
import { usePlace } from './use-place';

const ASKED_AGAIN = 'The widget token has ended.';

interface SessionProps {
  inbox: PublicInbox;
  host: HostLink;
  state: HostState;
  subject: string;
}

function Panel({ inbox, host, state, subject, client }: SessionProps & { client: ApiClient }): ReactNode {
  const t = useTranslations();
  const place = usePlace(client, host, subject);
  const [wantsHistory, setWantsHistory] = useState(false);
  const isLive = !state.isTokenMissing;
  const showsHistory = isLive && wantsHistory;
  function open(id: string | null): void {
    place.open(id);
    setWantsHistory(false);
  }

  const actions = isLive && place.visit && (
    <>
      <HeaderButton
        label={showsHistory ? t('widget.back') : t('chat.history.title')}
        onClick={() => setWantsHistory(!showsHistory)}
      >
        {showsHistory ? <ArrowLeft /> : <History />}
      </HeaderButton>
      <HeaderButton label={t('chat.history.new')} onClick={() => open(null)}>
        <SquarePen />
      </HeaderButton>
    </>
  );
  return (
    <Frame title={inbox.name} actions={actions} onClose={() => host.tell({ type: 'patchbay:close' })}>
      {!isLive && <Closed why="session_ended" onRetry={() => host.askForToken(ASKED_AGAIN)} />}
      {showsHistory && (
        <HistoryList
          client={client}
          currentId={place.visit?.id ?? null}
          onOpen={({ id }) => open(id)}
          onCurrentDeleted={() => place.open(null)}
        />
      )}
      {/* Hidden and not removed, so that a draft, a card and a running reply are there on return. */}
      <div hidden={!isLive || showsHistory} className="flex min-h-0 flex-1 flex-col">
        {place.visit ? (
          <Conversation
            key={place.visit.key}
            client={client}
            host={host}
            inbox={inbox}
            conversationId={place.visit.id}
            isShown={state.isOpen && isLive && !showsHistory}
            onKnown={place.onKnown}
            onStartOver={() => open(null)}
          />
        ) : place.query.isError ? (
          <LoadFailure query={place.query} />
        ) : (
          <Skeleton className="m-4 h-16 w-3/5" />
        )}
      </div>
    </Frame>
  );
}

function closureOf({ inbox, state, subject }: SessionProps): Closure | null {
  if (!inbox.isActive) return 'inbox_off';
  return subject === VISITOR && !inbox.allowsAnonymous && !state.isTokenMissing ? 'anonymous_off' : null;
}

/** The widget for one person. */
export function Session(props: SessionProps): ReactNode {
  const { inbox, host, subject, state } = props;
  const [refused, setRefused] = useState<{ closure: Closure; token: string | null }>();
  const [client] = useState(() =>
    widgetClient(
      inbox.id,
      subject === VISITOR ? visitorPass(host, inbox.id) : contactPass(host, subject),
      (closure) => setRefused({ closure, token: host.getState()?.token ?? null }),
    ),
  );
  const [queryClient] = useState(() => new QueryClient({ defaultOptions: { queries: { retry: false } } }));
  // Where the site failed to say who is there, a customer must not be taken for a stranger.
  const isUnknown = subject === VISITOR && state.isTokenMissing;
  const closure = isUnknown
    ? 'session_ended'
    : (closureOf(props) ?? (refused?.token === state.token ? refused.closure : null));

  return (
    <QueryClientProvider client={queryClient}>
      {closure ? (
        <Frame title={inbox.name} onClose={() => host.tell({ type: 'patchbay:close' })}>
          {closure === 'anonymous_off' && inbox.greeting && <Greeting text={inbox.greeting} />}
          <Closed why={closure} onRetry={() => host.askForToken(ASKED_AGAIN)} />
        </Frame>
      ) : (
        <Panel {...props} client={client} />
      )}
    </QueryClientProvider>
  );
}
