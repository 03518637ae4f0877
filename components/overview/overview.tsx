'use client';

import { useQuery } from '@tanstack/react-query';
import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { LoadFailure } from '@/components/console/load-failure';
import { Section } from '@/components/console/page';
import { useViewer } from '@/components/console/viewer';
import { recentExecutionsInput } from '@/components/executions/list-params';
import { RecentExecutions } from '@/components/executions/recent-executions';
import { ButtonLink } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { Skeleton } from '@/components/ui/skeleton';
import { queries } from '@/lib/console/api';
import { Attention } from './attention';
import { Checklist } from './checklist';
import { summaryQuery, type Summary } from './summary';

const TOTALS = ['tools', 'models', 'agents', 'executions'] as const;

function Totals({ counts }: { counts: Summary['counts'] & { executions: number } }): ReactNode {
  const t = useTranslations('overview.totals');
  const format = useFormatter();
  return (
    <ul className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-border sm:grid-cols-4">
      {TOTALS.map((name) => (
        <li key={name} className="bg-surface">
          <Link
            href={`/${name}`}
            className="flex flex-col gap-0.5 px-4 py-3 -outline-offset-2 hover:bg-muted/50"
          >
            <span className="text-muted-foreground">{t(name)}</span>
            <span className="text-2xl font-semibold tabular-nums">{format.number(counts[name])}</span>
          </Link>
        </li>
      ))}
    </ul>
  );
}

export function Overview(): ReactNode {
  const t = useTranslations('overview.recent');
  const { can } = useViewer();
  const query = useQuery({ ...summaryQuery(queries), refetchInterval: 30_000 });
  const executions =
    useQuery(queries.executions.list.queryOptions({ input: recentExecutionsInput() })).data?.count ?? 0;
  if (!query.data) return query.isError ? <LoadFailure query={query} /> : <Skeleton className="h-64" />;

  const { counts, done, troubles } = query.data;
  // On a new instance the checklist stands alone.
  const inUse = counts.tools + executions > 0 || !can('admin');
  return (
    <>
      {can('admin') && <Checklist done={done} />}
      {inUse && (
        <>
          <Totals counts={{ ...counts, executions }} />
          <Attention troubles={troubles} />
          <Section
            title={t('title')}
            actions={
              <ButtonLink href="/executions" variant="ghost" size="sm">
                {t('all')}
              </ButtonLink>
            }
          >
            <RecentExecutions />
          </Section>
        </>
      )}
    </>
  );
}
