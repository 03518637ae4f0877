'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Cpu, Plus } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { PendingEditor } from '@/components/console/editor-drawer';
import { Page } from '@/components/console/page';
import { DataTable } from '@/components/console/table/data-table';
import { Filter } from '@/components/console/table/filter';
import type { Column } from '@/components/console/table/rows';
import { useList } from '@/components/console/table/use-list';
import { useEditor } from '@/components/console/use-editor';
import { useViewer } from '@/components/console/viewer';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { RelativeTime } from '@/components/ui/time';
import { queries } from '@/lib/console/api';
import type { Model } from '@/lib/features/models/schemas';
import { modelList } from './list-params';
import { ModelEditor } from './model-editor';
import { ModelOffer } from './model-offer';
import { TestButton } from './model-test';
import { PROVIDERS } from './providers';

function useColumns(isAdmin: boolean): Column<Model>[] {
  const t = useTranslations('models');
  const format = useFormatter();
  const columns: Column<Model>[] = [
    {
      header: t('name'),
      sort: 'name',
      cell: ({ name, model }) => (
        <>
          <span className="block truncate font-medium">{name}</span>{' '}
          {model !== name && (
            <span className="block truncate font-mono text-xs text-muted-foreground">{model}</span>
          )}
        </>
      ),
    },
    {
      header: t('provider'),
      sort: 'provider',
      from: 'sm',
      className: 'w-44',
      cell: ({ provider }) => t(`providers.${provider}`),
    },
    {
      header: t('contextWindow'),
      from: 'lg',
      className: 'w-44 tabular-nums',
      cell: ({ contextWindow }) => format.number(contextWindow),
    },
    { header: t('agents'), from: 'lg', className: 'w-24 tabular-nums', cell: ({ agents }) => agents.length },
    {
      header: t('createdAt'),
      sort: 'createdAt',
      from: 'xl',
      className: 'w-36',
      cell: ({ createdAt }) => <RelativeTime value={createdAt} className="text-muted-foreground" />,
    },
  ];
  const test: Column<Model> = {
    header: t('test.label'),
    hideHeader: true,
    className: 'w-28 text-right',
    cell: (model) => <TestButton model={model} />,
  };
  return isAdmin ? [...columns, test] : columns;
}

export function Models(): ReactNode {
  const t = useTranslations('models');
  const isAdmin = useViewer().can('admin');
  const columns = useColumns(isAdmin);
  const list = useList(modelList);
  const query = useQuery(
    queries.models.list.queryOptions({ input: list.input, placeholderData: keepPreviousData }),
  );
  const editor = useEditor<Model>(query.data?.results, (id) =>
    queries.models.get.queryOptions({ input: { id } }),
  );
  const all = list.narrowed || query.isPlaceholderData ? undefined : query.data;
  const onlyModel = all?.count === 1 && all.results[0];
  const add = isAdmin && (
    <Button variant="primary" onClick={editor.create}>
      <Plus />
      {t('add')}
    </Button>
  );
  return (
    <Page title={t('title')} description={t('description')} actions={all?.count !== 0 && add}>
      {isAdmin && onlyModel && <ModelOffer model={onlyModel} />}
      <DataTable
        label={t('title')}
        searchLabel={t('search')}
        list={list}
        query={query}
        columns={columns}
        open="drawer"
        filters={
          <Filter
            label={t('provider')}
            value={list.filters.provider}
            onChange={(provider) => list.filter({ provider })}
            options={PROVIDERS.map((value) => ({ value, label: t(`providers.${value}`) }))}
          />
        }
        empty={
          <EmptyState
            icon={<Cpu />}
            title={t('empty.title')}
            description={t(isAdmin ? 'empty.admin' : 'empty.other')}
          >
            {add}
          </EmptyState>
        }
      />
      {(editor.row || editor.isNew) && <ModelEditor key={editor.row?.id} editor={editor} />}
      <PendingEditor title={t('one')} editor={editor} />
    </Page>
  );
}
