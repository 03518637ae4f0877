import { useQuery } from '@tanstack/react-query';
import { ChevronDown } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { use, useDeferredValue, useId, useState, type ReactNode } from 'react';
import { toolChoices } from '@/components/chat/choices';
import { LoadFailure } from '@/components/console/load-failure';
import { useViewer } from '@/components/console/viewer';
import { enabledCountOf, shownStatus } from '@/components/tools/status';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { cn } from '@/components/ui/cn';
import { Field, FieldErrorsContext } from '@/components/ui/field';
import { Skeleton } from '@/components/ui/skeleton';
import { queries } from '@/lib/console/api';
import type { Tool } from '@/lib/features/tools/schemas';
import { asideLink } from './aside-link';
import { ChoiceSearch } from './choice-search';
import { defaultChoice, type ToolChoice } from './choices';
import { ToolOptions } from './tool-options';

const SEARCH_ABOVE = 8;

interface ToolRowProps {
  /** What ticking the row chooses. */
  offered: ToolChoice;
  /** Unknown for a chosen tool that the search left out. */
  tool: Tool | undefined;
  choice: ToolChoice | undefined;
  onChange: (choice: ToolChoice | null) => void;
}

function ToolRow({ offered, tool, choice, onChange }: ToolRowProps): ReactNode {
  const t = useTranslations('agents.tools');
  const statusOf = useTranslations('tools.statuses');
  const isAdmin = useViewer().can('admin');
  const [isOpen, setOpen] = useState(false);
  const count = tool && enabledCountOf(tool);
  const status = tool && shownStatus(tool);
  const summary = choice
    ? t('summary', {
        scope: choice.serverTools ? t('selected', { count: choice.serverTools.length }) : t('all'),
        asking: choice.askFirst ? t('asksCustom', { count: choice.askFirst.length }) : t('asksDefault'),
      })
    : tool && (count === null ? t('allEnabled') : t('enabledCount', { count: count ?? 0 }));
  return (
    <li>
      <div className="relative flex items-center gap-2 py-2.5 pr-2 pl-3">
        <Field inline label={offered.toolName} hint={summary} className="flex-1 wrap-anywhere">
          <Checkbox
            disabled={!isAdmin}
            checked={!!choice}
            onCheckedChange={(checked) => onChange(checked ? offered : null)}
          />
        </Field>
        {status && status !== 'connected' && (
          <Badge
            tone={status === tool?.status ? 'warning' : 'neutral'}
            className={cn(choice && 'max-sm:hidden')}
          >
            {statusOf(status)}
          </Badge>
        )}
        {choice && (
          <Button
            variant="ghost"
            size="sm"
            aria-label={t('optionsOf', { name: offered.toolName })}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            <span className="max-sm:hidden">{t('options')}</span>
            <ChevronDown className={cn('transition-transform', isOpen && 'rotate-180')} />
          </Button>
        )}
      </div>
      {choice && isOpen && (
        <div className="relative px-3 pb-3 sm:pl-9.5">
          <ToolOptions isPerContact={status === 'per_contact'} choice={choice} onChange={onChange} />
        </div>
      )}
    </li>
  );
}

interface ToolChoicesProps {
  choices: ToolChoice[];
  onChange: (choices: ToolChoice[]) => void;
}

export function ToolChoices({ choices, onChange }: ToolChoicesProps): ReactNode {
  const t = useTranslations('agents.tools');
  const id = useId();
  const isAdmin = useViewer().can('admin');
  const error = use(FieldErrorsContext).tools;
  const [typed, setTyped] = useState('');
  const search = useDeferredValue(typed.trim().toLowerCase());
  const query = useQuery(toolChoices(queries));
  const tools = new Map(query.data?.map((tool) => [tool.id, tool]));
  const found = [...tools.values()].filter((tool) =>
    [tool.displayName, tool.name, tool.mcpUrl].some((text) => text?.toLowerCase().includes(search)),
  );
  // What the agent had comes first and keeps its options, so unticking moves no row and loses nothing.
  const [had] = useState(choices);
  const offers = new Map<string, ToolChoice>();
  for (const offer of [...had, ...(isAdmin ? found.map(defaultChoice) : []), ...choices])
    if (!offers.has(offer.toolId)) offers.set(offer.toolId, offer);

  function change(index: number, choice: ToolChoice | null): void {
    onChange(choices.toSpliced(index < 0 ? choices.length : index, 1, ...(choice ? [choice] : [])));
  }

  function noOffers(): ReactNode {
    if (!query.data) return query.isError ? <LoadFailure query={query} /> : <Skeleton className="h-14" />;
    const link = asideLink('/tools/new');
    return (
      <p className="rounded-lg border border-dashed px-3 py-4 text-center text-muted-foreground">
        {t.rich(search ? 'noMatches' : isAdmin ? 'noTools' : 'noneChosen', { link })}
      </p>
    );
  }

  return (
    <section aria-labelledby={id} data-field="tools" className="flex flex-col gap-1.5">
      <h3 id={id} className="font-medium">
        {t('title')}
      </h3>
      {isAdmin && tools.size > SEARCH_ABOVE && (
        <ChoiceSearch label={t('search')} value={typed} onChange={setTyped} />
      )}
      {error && (
        <p role="alert" className="text-xs wrap-anywhere text-danger">
          {error}
        </p>
      )}
      {offers.size === 0 ? (
        noOffers()
      ) : (
        <ul className="panel divide-y">
          {[...offers].map(([toolId, offered]) => {
            const index = choices.findIndex((choice) => choice.toolId === toolId);
            return (
              <ToolRow
                key={toolId}
                offered={offered}
                tool={tools.get(toolId)}
                choice={choices[index]}
                onChange={(choice) => change(index, choice)}
              />
            );
          })}
        </ul>
      )}
    </section>
  );
}
