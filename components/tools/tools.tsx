'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { DataTable } from '@/components/console/table/data-table';
import { Filter } from '@/components/console/table/filter';
import type { Column } from '@/components/console/table/rows';
import { useList } from '@/components/console/table/use-list';
import { useViewer } from '@/components/console/viewer';
import { Badge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { useReword } from '@/components/ui/server-text';
import { RelativeTime } from '@/components/ui/time';
import { queries } from '@/lib/console/api';
import type { Tool } from '@/lib/features/tools/schemas';
import { STATUSES, toolList } from './list-params';
import { NoTools } from './no-tools';
import { enabledCountOf, shownStatus } from './status';
import { ToolAddress, ToolStatus } from './tool-status';

const POLL_MS = 15_000;

/** Most errors begin with the origin, which the row already shows and which would leave no room for the cause. */
function withoutOrigin(error: string, mcpUrl: string): string {
  const start = `${new URL(mcpUrl).origin} `;
  // Without its subject, a Japanese sentence would begin with a particle.
  return error.startsWith(start) && /[a-z]/.test(error.charAt(start.length))
    ? error.slice(start.length)
    : error;
}

function useColumns(): Column<Tool>[] {
  const t = useTranslations('tools.list');
  const reword = useReword();
  return [
    {
      header: t('name'),
      sort: 'displayName',
      cell: (tool) => (
        <>
          <span className="flex items-center gap-2">
            <span className="truncate font-medium">{tool.displayName}</span>{' '}
            {tool.changedCount > 0 && (
              <Badge tone="warning">{t('changed', { count: tool.changedCount })}</Badge>
            )}
          </span>
          <span className="block truncate text-xs text-muted-foreground">
            <ToolAddress tool={tool} />
          </span>
        </>
      ),
    },
    {
      header: t('status'),
      sort: 'status',
      cell: (tool) => (
        <>
          <ToolStatus tool={tool} />
          {tool.lastError && tool.isActive && shownStatus(tool) === tool.status && (
            <p
              title={reword(tool.lastError)}
              className="truncate pl-4 text-xs text-muted-foreground first-letter:uppercase"
            >
              {withoutOrigin(reword(tool.lastError), tool.mcpUrl)}
            </p>
          )}
        </>
      ),
    },
    {
      header: t('auth'),
      from: 'lg',
      className: 'w-44',
      cell: ({ authSubject, rawMcpHeaderMasked }) => {
        const names = Object.keys(rawMcpHeaderMasked).join(', ');
        return (
          <>
            {t(`subjects.${authSubject}`)}{' '}
            <span title={names} className="block truncate font-mono text-xs text-muted-foreground">
              {names}
            </span>
          </>
        );
      },
    },
    {
      header: t('enabled'),
      sort: 'enabledCount',
      from: 'sm',
      className: 'w-28 tabular-nums',
      cell: (tool) =>
        tool.serverToolCount > 0
          ? t('enabledOf', { enabled: tool.enabledCount, total: tool.serverToolCount })
          : (enabledCountOf(tool) ?? t('all')),
    },
    {
      header: t('added'),
      sort: 'createdAt',
      from: 'xl',
      className: 'w-36',
      cell: (tool) => <RelativeTime value={tool.createdAt} className="text-muted-foreground" />,
    },
  ];
}

export function Tools(): ReactNode {
  const t = useTranslations('tools');
  const isAdmin = useViewer().can('admin');
  const columns = useColumns();
  const list = useList(toolList);
  const query = useQuery(
    queries.tools.list.queryOptions({
      input: list.input,
      placeholderData: keepPreviousData,
      refetchInterval: POLL_MS,
    }),
  );
  const add = isAdmin && (query.data?.count !== 0 || list.narrowed) && (
    <ButtonLink variant="primary" href="/tools/new">
      <Plus />
      {t('add.title')}
    </ButtonLink>
  );
  return (
    <Page title={t('title')} description={t('description')} actions={add}>
      <DataTable
        label={t('title')}
        searchLabel={t('list.search')}
        list={list}
        query={query}
        columns={columns}
        open={(tool) => `/tools/${tool.id}`}
        filters={
          <Filter
            label={t('list.status')}
            value={list.filters.status}
            onChange={(status) => list.filter({ status })}
            options={STATUSES.map((value) => ({ value, label: t(`statuses.${value}`) }))}
          />
        }
        empty={<NoTools />}
      />
    </Page>
  );
}
