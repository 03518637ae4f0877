import { History as HistoryIcon, SquarePen } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Select } from '@/components/ui/input';

export interface ToolbarContent {
  title: string;
  agents: { id: string; name: string }[];
  /** Shown after the choice of agent. */
  choices?: ReactNode;
  actions?: ReactNode;
}

interface ToolbarProps extends ToolbarContent {
  agentId: string;
  onAgentChange: (id: string) => void;
  onNew: () => void;
  onShowHistory: () => void;
}

export function Toolbar({
  title,
  agents,
  choices,
  actions,
  agentId,
  onAgentChange,
  onNew,
  onShowHistory,
}: ToolbarProps): ReactNode {
  const t = useTranslations('chat');
  return (
    <div className="flex h-13 shrink-0 items-center gap-2 border-b px-4">
      <h1 className="mr-2 text-base font-semibold max-sm:sr-only">{title}</h1>
      <Select
        aria-label={t('agent')}
        value={agentId}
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
      {choices}
      <div className="ml-auto flex gap-1">
        {actions}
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
