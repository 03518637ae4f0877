'use client';

import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { LoadFailure } from '@/components/console/load-failure';
import { Rows } from '@/components/console/table/rows';
import { queries } from '@/lib/console/api';
import { ExecutionDrawer } from './execution-drawer';
import { POLL_MS, recentExecutionsInput, type RecentOf } from './list-params';
import { NoExecutions } from './no-executions';
import { useExecutionColumns } from './use-columns';

export function RecentExecutions(of: RecentOf): ReactNode {
  const t = useTranslations('executions');
  const columns = useExecutionColumns({ withTool: !of.toolId });
  const query = useQuery(
    queries.executions.list.queryOptions({ input: recentExecutionsInput(of), refetchInterval: POLL_MS }),
  );
  const rows = query.data?.results;

  function body(): ReactNode {
    if (!rows && query.isError) return <LoadFailure query={query} />;
    if (rows?.length === 0 && of.contactId)
      return <p className="px-4 py-3 text-muted-foreground">{t('noneForContact')}</p>;
    if (rows?.length === 0) return <NoExecutions className="py-8" />;
    return <Rows label={t('recent')} columns={columns} rows={rows} open="drawer" />;
  }

  return (
    <div className="panel overflow-hidden">
      {body()}
      <ExecutionDrawer rows={rows} />
    </div>
  );
}
