import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { asideLink } from '@/components/agents/aside-link';
import { ChoiceSearch } from '@/components/agents/choice-search';
import { agentChoices } from '@/components/chat/choices';
import { LoadFailure } from '@/components/console/load-failure';
import { Checkbox } from '@/components/ui/checkbox';
import { Field, useFieldControl } from '@/components/ui/field';
import { Skeleton } from '@/components/ui/skeleton';
import { queries } from '@/lib/console/api';

const SEARCH_FROM = 7;

interface AgentChecklistProps {
  value: string[];
  onChange: (agentIds: string[]) => void;
}

export function AgentChecklist({ value, onChange }: AgentChecklistProps): ReactNode {
  const t = useTranslations('gateway.key');
  const { 'aria-invalid': _invalid, ...control } = useFieldControl();
  const [search, setSearch] = useState('');
  const query = useQuery(agentChoices(queries));
  if (!query.data) return query.isError ? <LoadFailure query={query} /> : <Skeleton className="h-10" />;
  if (query.data.length === 0) {
    return (
      <p className="text-muted-foreground">{t.rich('noAgents', { link: asideLink('/agents?new=1') })}</p>
    );
  }
  const words = search.trim().toLowerCase();
  const shown = query.data.filter(({ name, slug }) => `${name} ${slug}`.toLowerCase().includes(words));
  return (
    <fieldset {...control} className="flex min-w-0 flex-col gap-2">
      {query.data.length >= SEARCH_FROM && (
        <ChoiceSearch label={t('search')} value={search} onChange={setSearch} />
      )}
      <div className="relative flex max-h-44 flex-col gap-2.5 overflow-y-auto rounded-lg border p-3">
        {shown.map(({ id, name }) => (
          <Field key={id} inline label={<span className="font-normal wrap-anywhere">{name}</span>}>
            <Checkbox
              checked={value.includes(id)}
              onCheckedChange={(checked) =>
                onChange(checked ? [...value, id] : value.filter((other) => other !== id))
              }
            />
          </Field>
        ))}
        {shown.length === 0 && <p className="text-muted-foreground">{t('noMatches')}</p>}
      </div>
    </fieldset>
  );
}
