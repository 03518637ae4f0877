'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { History } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { DataTable } from '@/components/console/table/data-table';
import { Filter } from '@/components/console/table/filter';
import type { Column } from '@/components/console/table/rows';
import { useList } from '@/components/console/table/use-list';
import { DateFilter } from '@/components/executions/date-filter';
import { EmptyState } from '@/components/ui/empty-state';
import { RelativeTime } from '@/components/ui/time';
import { queries } from '@/lib/console/api';
import { unsorted } from '@/lib/console/list-params';
import type { AuditEvent } from '@/lib/features/audit/schemas';
import { EventDrawer } from './event-drawer';
import { auditList } from './list-params';
import { Subject } from './subject';

export function AuditTrail(): ReactNode {
  const t = useTranslations('members.audit');
  const list = useList(auditList);
  const { filters, filter } = list;
  const query = useQuery(
    queries.auditEvents.list.queryOptions({ input: unsorted(list.input), placeholderData: keepPreviousData }),
  );
  const choices = useQuery(queries.auditEvents.choices.queryOptions()).data;
  const events = query.data?.results;
  const target = events?.find(({ targetId }) => targetId === filters.targetId);

  const columns: Column<AuditEvent>[] = [
    {
      header: t('action'),
      className: 'sm:w-64',
      cell: (event) => (
        <>
          <code className="text-xs font-medium">{event.action}</code>
          <div className="truncate text-xs text-muted-foreground sm:hidden">
            <Subject id={event.targetId} name={event.details.name} />
          </div>
        </>
      ),
    },
    {
      header: t('target'),
      from: 'sm',
      cell: (event) => <Subject id={event.targetId} name={event.details.name} />,
    },
    { header: t('actor'), from: 'lg', className: 'w-56', cell: (event) => event.actorName },
    {
      header: t('time'),
      className: 'w-32 text-muted-foreground',
      cell: (event) => <RelativeTime value={event.createdAt} />,
    },
  ];
  return (
    <Page title={t('title')} description={t('description')}>
      <DataTable
        label={t('title')}
        searchLabel={t('search')}
        list={list}
        query={query}
        columns={columns}
        open="drawer"
        empty={<EmptyState icon={<History />} title={t('emptyTitle')} description={t('emptyDescription')} />}
        filters={
          <>
            <Filter
              label={t('action')}
              value={filters.action}
              onChange={(action) => filter({ action })}
              options={choices?.actions.map((value) => ({ value, label: value }))}
            />
            <Filter
              label={t('actor')}
              value={filters.actorId}
              onChange={(actorId) => filter({ actorId })}
              options={choices?.actors.map(({ id, name }) => ({ value: id, label: name }))}
            />
            <DateFilter span={filters} onChange={filter} />
            {filters.targetId && (
              <Filter
                label={t('target')}
                value={filters.targetId}
                onChange={(targetId) => filter({ targetId })}
                options={[{ value: filters.targetId, label: target?.details.name ?? filters.targetId }]}
              />
            )}
          </>
        }
      />
      <EventDrawer events={events} onFilter={filter} />
    </Page>
  );
}
