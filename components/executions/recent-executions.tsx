'use client';

import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { LoadFailure } from '@/components/console/load-failure';
import { Rows } from '@/components/console/table/rows';
import { queries } from '@/lib/console/api';
import { ExecutionDrawer } from './execution-drawer';
import { POLL_MS, recentExecutionsInput } from './list-params';
import { NoExecutions } from './no-executions';
import { useExecutionColumns } from './use-columns';

export function RecentExecutions({ toolId }: { toolId?: string }): ReactNode {
  const t = useTranslations('executions');
  const columns = useExecutionColumns({ withTool: !toolId });
  const query = useQuery(
    queries.executions.list.queryOptions({ input: recentExecutionsInput(toolId), refetchInterval: POLL_MS }),
  );
  const rows = query.data?.results;

  function body(): ReactNode {
    if (!rows && query.isError) return <LoadFailure query={query} />;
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
