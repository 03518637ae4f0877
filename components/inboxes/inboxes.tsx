'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Inbox as InboxIcon, Plus } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { DataTable } from '@/components/console/table/data-table';
import type { Column } from '@/components/console/table/rows';
import { useList } from '@/components/console/table/use-list';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { queries } from '@/lib/console/api';
import type { Inbox } from '@/lib/features/inboxes/schemas';
import { InboxStatus } from './inbox-status';
import { inboxList } from './list-params';
import { NewInboxDialog } from './new-inbox-dialog';

function useColumns(): Column<Inbox>[] {
  const t = useTranslations('inboxes');
  const format = useFormatter();
  const hostsOf = (origins: string[]): string[] => origins.map((origin) => new URL(origin).host);
  return [
    { header: t('name'), sort: 'name', cell: ({ name }) => <span className="font-medium">{name}</span> },
    { header: t('agent'), from: 'sm', cell: ({ agentName }) => agentName },
    {
      header: t('sites.title'),
      from: 'lg',
      className: 'text-muted-foreground',
      cell: ({ allowedOrigins }) => format.list(hostsOf(allowedOrigins), { type: 'unit' }) || '–',
    },
    { header: t('status.title'), className: 'w-44', cell: (inbox) => <InboxStatus inbox={inbox} /> },
  ];
}

export function Inboxes(): ReactNode {
  const t = useTranslations('inboxes');
  const router = useRouter();
  const columns = useColumns();
  const list = useList(inboxList);
  const [adding, setAdding] = useQueryState('new');
  const query = useQuery(
    queries.inboxes.list.queryOptions({ input: list.input, placeholderData: keepPreviousData }),
  );
  const add = (
    <Button variant="primary" onClick={() => setAdding('1')}>
      <Plus />
      {t('add')}
    </Button>
  );
  const isEmpty = query.data?.count === 0 && !list.narrowed;
  return (
    <Page title={t('title')} description={t('description')} actions={!isEmpty && add}>
      <DataTable
        label={t('title')}
        searchLabel={t('search')}
        list={list}
        query={query}
        columns={columns}
        open={({ id }) => `/inboxes/${id}`}
        empty={
          <EmptyState icon={<InboxIcon />} title={t('empty')} description={t('emptyHint')}>
            {add}
          </EmptyState>
        }
      />
      {adding && (
        <NewInboxDialog
          onClose={() => void setAdding(null)}
          // Going back must not open the form again.
          onSaved={({ id }) => setAdding(null).then(() => router.push(`/inboxes/${id}`))}
        />
      )}
    </Page>
  );
}
