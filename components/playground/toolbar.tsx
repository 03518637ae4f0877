import { ScrollText, History as HistoryIcon, SquarePen } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button, ButtonLink } from '@/components/ui/button';
import { Select } from '@/components/ui/input';
import { Tooltip } from '@/components/ui/tooltip';
import type { Agent } from '@/lib/features/agents/schemas';

interface ToolbarProps {
  agents: Agent[];
  agent: Agent;
  conversationId: string | null;
  onAgentChange: (id: string) => void;
  onNew: () => void;
  onShowHistory: () => void;
}

export function Toolbar({
  agents,
  agent,
  conversationId,
  onAgentChange,
  onNew,
  onShowHistory,
}: ToolbarProps): ReactNode {
  const t = useTranslations('playground');
  return (
    <div className="flex h-13 shrink-0 items-center gap-2 border-b px-4">
      <h1 className="mr-2 text-base font-semibold max-sm:sr-only">{t('title')}</h1>
      <Select
        aria-label={t('agent')}
        value={agent.id}
        onChange={(event) => onAgentChange(event.target.value)}
        className="w-52"
      >
        {agents
          .toSorted((a, b) => a.name.localeCompare(b.name, 'en'))
          .map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
      </Select>
      <Badge className="max-lg:hidden">
        <span className="max-w-40 truncate">{agent.modelName ?? t('noModelBadge')}</span>
      </Badge>
      <div className="ml-auto flex gap-1">
        {conversationId && (
          <Tooltip content={t('executions')}>
            <ButtonLink
              variant="ghost"
              size="icon"
              aria-label={t('executions')}
              href={`/executions?conversationId=${conversationId}`}
            >
              <ScrollText />
            </ButtonLink>
          </Tooltip>
        )}
        <Button
          variant="ghost"
          size="icon"
          aria-label={t('history.title')}
          onClick={onShowHistory}
          className="xl:hidden"
        >
          <HistoryIcon />
        </Button>
        <Button onClick={onNew} className="max-lg:w-8 max-lg:px-0">
          <SquarePen />
          <span className="max-lg:sr-only">{t('history.new')}</span>
        </Button>
      </div>
    </div>
  );
}
