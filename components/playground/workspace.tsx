import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Drawer } from '@/components/ui/dialog';
import type { Agent } from '@/lib/features/agents/schemas';
import { Conversation } from './conversation';
import { History } from './history';
import { Toolbar } from './toolbar';

interface WorkspaceProps {
  agents: Agent[];
  agent: Agent;
  conversationId: string | null;
  go: (agentId: string, conversationId: string | null, history: 'push' | 'replace') => void;
}

export function Workspace({ agents, agent, conversationId, go }: WorkspaceProps): ReactNode {
  const t = useTranslations('playground.history');
  const [historyOpen, setHistoryOpen] = useState(false);

  // Each conversation starts afresh, but one that only just got its id goes on undisturbed.
  const [visit, setVisit] = useState({ key: 0, conversationId, createdId: '' });
  if (visit.conversationId !== conversationId) {
    setVisit({
      key: visit.key + (conversationId === visit.createdId ? 0 : 1),
      conversationId,
      createdId: '',
    });
  }
  function keepCreated(createdId: string): void {
    setVisit((current) => ({ ...current, createdId }));
    go(agent.id, createdId, 'replace');
  }

  function open(id: string | null): void {
    setHistoryOpen(false);
    if (id !== conversationId) go(agent.id, id, 'push');
  }
  const history = <History agentId={agent.id} currentId={conversationId} onOpen={open} />;

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <Toolbar
        agents={agents}
        agent={agent}
        conversationId={conversationId}
        onAgentChange={(id) => go(id, null, 'push')}
        onNew={() => open(null)}
        onShowHistory={() => setHistoryOpen(true)}
      />
      <div className="flex min-h-0 flex-1">
        <Conversation
          key={`${agent.id} ${visit.key}`}
          agent={agent}
          initialId={conversationId}
          onCreated={keepCreated}
        />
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
