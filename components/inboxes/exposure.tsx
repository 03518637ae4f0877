import type { UseQueryResult } from '@tanstack/react-query';
import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { LoadFailure } from '@/components/console/load-failure';
import { Badge } from '@/components/ui/badge';
import { Callout } from '@/components/ui/callout';
import { Skeleton } from '@/components/ui/skeleton';
import type { Exposure } from '@/lib/features/inboxes/schemas';

const riskOf = ({ destructive, readOnly }: Exposure['results'][number]): number =>
  destructive ? 2 : readOnly ? 0 : 1;

/** What strangers could call, the most dangerous first. */
export function ExposureList({ query }: { query: UseQueryResult<Exposure, unknown> }): ReactNode {
  const t = useTranslations('inboxes.exposure');
  const format = useFormatter();
  if (!query.data) return query.isError ? <LoadFailure query={query} /> : <Skeleton className="h-24" />;
  const { results, unknown, notOffered } = query.data;
  const namesOf = (tools: { name: string }[]): string => format.list(tools.map(({ name }) => name));
  const changes = results.some((row) => riskOf(row) > 0);

  return (
    <div className="flex flex-col gap-2">
      <Callout
        tone={results.length > 0 ? 'warning' : 'neutral'}
        title={t('title', { count: results.length })}
      >
        {results.length > 0 && <p>{t(changes ? 'canChange' : 'canRead')}</p>}
        <p>{t('cost')}</p>
      </Callout>
      {results.length > 0 && (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard has to scroll it
        <ul tabIndex={0} aria-label={t('list')} className="panel max-h-72 divide-y overflow-y-auto">
          {results
            .toSorted((one, other) => riskOf(other) - riskOf(one))
            .map((row) => (
              <li key={`${row.toolId} ${row.name}`} className="px-3 py-2">
                <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
                  <span className="font-mono text-xs font-medium wrap-anywhere">{row.name}</span>
                  <span className="min-w-0 flex-1 truncate text-xs text-muted-foreground">
                    {row.toolName}
                  </span>
                  {row.onlyFromCards && <Badge>{t('onlyFromCards')}</Badge>}
                  {riskOf(row) === 2 && <Badge tone="danger">{t('destructive')}</Badge>}
                  {riskOf(row) === 1 && <Badge tone="warning">{t('writes')}</Badge>}
                </div>
                <p className="truncate text-xs text-muted-foreground">{row.description}</p>
              </li>
            ))}
        </ul>
      )}
      {unknown.length > 0 && <Callout tone="warning">{t('unknown', { tools: namesOf(unknown) })}</Callout>}
      {notOffered.length > 0 && (
        <p className="text-xs text-muted-foreground">{t('notOffered', { tools: namesOf(notOffered) })}</p>
      )}
    </div>
  );
}
