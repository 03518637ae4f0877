import { useTranslations } from 'next-intl';
import { useQueryStates } from 'nuqs';
import { Fragment, useState, type ReactNode } from 'react';
import { Drawer } from '@/components/ui/dialog';
import type { Conversation } from '@/lib/chat/schemas';
import { History } from './history';
import { hrefOf, placeOf, placeParams } from './place';
import { Toolbar, type ToolbarContent } from './toolbar';
import type { Visit } from './visit';

interface WorkspaceProps extends ToolbarContent {
  path: string;
  place: Visit['place'];
  /** Lists only the conversations that are held in this way. */
  listsAs?: 'self';
  children: (visit: Visit) => ReactNode;
}

/** A conversation between the choice of agent and the list of earlier ones. */
export function Workspace({ path, place, listsAs, children, ...toolbar }: WorkspaceProps): ReactNode {
  const t = useTranslations('chat.history');
  const [, setPlace] = useQueryStates(placeParams);
  const [historyOpen, setHistoryOpen] = useState(false);
  const conversationId = place.conversation;
  const fresh = { ...place, conversation: null };

  // Each conversation starts afresh, but one that only just got its id goes on undisturbed.
  const [visit, setVisit] = useState({ key: 0, conversationId, createdId: '' });
  if (visit.conversationId !== conversationId) {
    setVisit({
      key: visit.key + (conversationId === visit.createdId ? 0 : 1),
      conversationId,
      createdId: '',
    });
  }
  /** A conversation's agent and person are its own, whatever the link said. */
  function onKnown(conversation: Conversation): void {
    const known = placeOf(conversation);
    if (conversation.id !== conversationId)
      setVisit((current) => ({ ...current, createdId: conversation.id }));
    if (hrefOf(known) !== hrefOf(place)) void setPlace(known);
  }

  function open(conversation: Conversation | null): void {
    setHistoryOpen(false);
    if ((conversation?.id ?? null) === conversationId) return;
    void setPlace(conversation ? placeOf(conversation) : fresh, { history: 'push' });
  }
  const history = (
    <History
      path={path}
      filter={{ agentId: place.agent, as: listsAs }}
      currentId={conversationId}
      onOpen={open}
    />
  );

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <Toolbar
        {...toolbar}
        agentId={place.agent}
        onAgentChange={(agent) => void setPlace({ ...fresh, agent }, { history: 'push' })}
        onNew={() => open(null)}
        onShowHistory={() => setHistoryOpen(true)}
      />
      <div className="flex min-h-0 flex-1">
        <Fragment key={`${hrefOf(fresh)} ${visit.key}`}>
          {children({ place, onKnown, newHref: hrefOf(path, fresh) })}
        </Fragment>
        <nav aria-label={t('title')} className="flex w-60 shrink-0 flex-col border-l max-xl:hidden">
          <h2 className="px-4 pt-3 text-xs font-medium text-muted-foreground">{t('title')}</h2>
          {history}
        </nav>
      </div>
      <Drawer open={historyOpen} onOpenChange={setHistoryOpen} title={t('title')} className="max-w-xs">
        {history}
      </Drawer>
    </div>
  );
}
