'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Library, Plus } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { PendingEditor } from '@/components/console/editor-drawer';
import { Page } from '@/components/console/page';
import { Card } from '@/components/console/settings-card';
import { DataTable } from '@/components/console/table/data-table';
import { Filter } from '@/components/console/table/filter';
import type { Column } from '@/components/console/table/rows';
import { useList } from '@/components/console/table/use-list';
import { useEditor } from '@/components/console/use-editor';
import { CallbackUrlBlocks } from '@/components/grants/callback-urls';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { RelativeTime } from '@/components/ui/time';
import { queries } from '@/lib/console/api';
import type { CallbackUrls } from '@/lib/features/grants/schemas';
import type { RegistryEntry } from '@/lib/features/registry/schemas';
import { EntryEditor } from './entry-editor';
import { AUTH_TYPES, registryList } from './list-params';

function useColumns(): Column<RegistryEntry>[] {
  const t = useTranslations('registry');
  const format = useFormatter();
  return [
    {
      header: t('name'),
      sort: 'name',
      // Only the origin, because the rest of a URL often holds a key.
      cell: ({ name, remoteMcpUrl }) => (
        <>
          <span className="block truncate font-medium">{name}</span>{' '}
          <span className="block truncate text-xs text-muted-foreground">{new URL(remoteMcpUrl).origin}</span>
        </>
      ),
    },
    {
      header: t('authType'),
      from: 'sm',
      className: 'w-36',
      cell: ({ authType }) => t(`authTypes.${authType}`),
    },
    {
      header: t('tools'),
      cell: ({ tools }) => {
        const names = format.list(
          tools.map(({ name }) => name),
          { type: 'unit' },
        );
        return names ? (
          <span title={names}>{names}</span>
        ) : (
          <span className="text-muted-foreground">{t('noTools')}</span>
        );
      },
    },
    {
      header: t('cardOrigins'),
      from: 'lg',
      className: 'w-36 tabular-nums',
      cell: ({ cspAllowedOrigins }) => cspAllowedOrigins.length,
    },
    {
      header: t('createdAt'),
      sort: 'createdAt',
      from: 'xl',
      className: 'w-36',
      cell: ({ createdAt }) => <RelativeTime value={createdAt} className="text-muted-foreground" />,
    },
  ];
}

export function Registry({ callbacks }: { callbacks: CallbackUrls }): ReactNode {
  const t = useTranslations('registry');
  const columns = useColumns();
  const list = useList(registryList);
  const query = useQuery(
    queries.registry.list.queryOptions({ input: list.input, placeholderData: keepPreviousData }),
  );
  const editor = useEditor<RegistryEntry>(query.data?.results, (id) =>
    queries.registry.get.queryOptions({ input: { id } }),
  );
  const add = (
    <Button variant="primary" onClick={editor.create}>
      <Plus />
      {t('add')}
    </Button>
  );
  return (
    <Page
      title={t('title')}
      description={t('description')}
      actions={(query.data?.count !== 0 || list.narrowed) && add}
    >
      <DataTable
        label={t('title')}
        searchLabel={t('search')}
        list={list}
        query={query}
        columns={columns}
        open="drawer"
        filters={
          <Filter
            label={t('authType')}
            value={list.filters.authType}
            onChange={(authType) => list.filter({ authType })}
            options={AUTH_TYPES.map((value) => ({ value, label: t(`authTypes.${value}`) }))}
          />
        }
        empty={
          <EmptyState icon={<Library />} title={t('empty.title')} description={t('empty.description')}>
            {add}
          </EmptyState>
        }
      />
      <Card title={t('callbacks.title')} description={t('callbacks.description')}>
        <CallbackUrlBlocks urls={callbacks} />
      </Card>
      {(editor.row || editor.isNew) && (
        <EntryEditor key={editor.row?.id} editor={editor} callbacks={callbacks} />
      )}
      <PendingEditor title={t('one')} editor={editor} />
    </Page>
  );
}
