import { ChevronRight } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Greeting } from '@/components/chat/greeting';
import { Button } from '@/components/ui/button';
import type { Agent } from '@/lib/features/agents/schemas';
import type { CatalogEntry, CatalogQuery } from './catalog';
import { CatalogStatus } from './catalog-status';
import { EntrySummary } from './entry-summary';

const STARTERS = 4;

interface WelcomeProps {
  agent: Agent;
  catalog: CatalogQuery;
  onPick: (entry: CatalogEntry) => void;
  onShowAll: () => void;
}

export function Welcome({ agent, catalog, onPick, onShowAll }: WelcomeProps): ReactNode {
  const t = useTranslations('playground.welcome');
  const entries = catalog.data?.results ?? [];
  const starters = entries
    .toSorted(
      (a, b) =>
        Number(b.isStandIn) - Number(a.isStandIn) ||
        Number(a.destructive) - Number(b.destructive) ||
        Number(b.hasCard) - Number(a.hasCard),
    )
    .slice(0, STARTERS);
  return (
    <Greeting agentName={agent.name} description={t(agent.modelId ? 'withModel' : 'withoutModel')}>
      {starters.map((entry) => (
        <button
          key={`${entry.toolId} ${entry.name}`}
          type="button"
          onClick={() => onPick(entry)}
          className="panel flex items-center gap-2 py-2.5 pr-2 pl-3 shadow-xs hover:border-border-strong hover:bg-muted/50"
        >
          <EntrySummary entry={entry} />
          <ChevronRight className="text-muted-foreground" />
        </button>
      ))}
      {entries.length > STARTERS && (
        <Button variant="ghost" className="self-center" onClick={onShowAll}>
          {t('more', { count: entries.length })}
        </Button>
      )}
      <CatalogStatus catalog={catalog} agentId={agent.id} />
    </Greeting>
  );
}
