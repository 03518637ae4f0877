'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Bot, MessagesSquare, Plus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { PendingEditor } from '@/components/console/editor-drawer';
import { Page } from '@/components/console/page';
import { DataTable } from '@/components/console/table/data-table';
import type { Column } from '@/components/console/table/rows';
import { useList } from '@/components/console/table/use-list';
import { useEditor } from '@/components/console/use-editor';
import { useViewer } from '@/components/console/viewer';
import { Badge } from '@/components/ui/badge';
import { Button, ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { RelativeTime } from '@/components/ui/time';
import { Tooltip } from '@/components/ui/tooltip';
import { queries } from '@/lib/console/api';
import type { Agent } from '@/lib/features/agents/schemas';
import { AgentEditor } from './agent-editor';
import { agentList } from './list-params';

function useColumns(): Column<Agent>[] {
  const t = useTranslations('agents');
  return [
    {
      header: t('name'),
      sort: 'name',
      cell: ({ name, slug }) => (
        <>
          <span className="block truncate font-medium">{name}</span>{' '}
          <span className="block truncate font-mono text-xs text-muted-foreground">{slug}</span>
        </>
      ),
    },
    {
      header: t('model'),
      cell: ({ modelName }) => modelName ?? <Badge tone="warning">{t('noModel')}</Badge>,
    },
    {
      header: t('tools.title'),
      from: 'sm',
      cell: ({ tools }) =>
        tools.map(({ toolName }) => toolName).join(', ') || (
          <span className="text-muted-foreground">{t('noTools')}</span>
        ),
    },
    { header: t('version'), from: 'xl', className: 'w-24 tabular-nums', cell: ({ version }) => version },
    {
      header: t('updatedAt'),
      sort: 'updatedAt',
      from: 'lg',
      className: 'w-36',
      cell: ({ updatedAt }) => <RelativeTime value={updatedAt} className="text-muted-foreground" />,
    },
    {
      header: t('playground'),
      hideHeader: true,
      className: 'w-14 text-clip',
      cell: ({ id, name }) => (
        <Tooltip content={t('playground')}>
          <ButtonLink
            variant="ghost"
            size="icon-sm"
            href={`/playground?agent=${id}`}
            aria-label={t('playgroundFor', { name })}
          >
            <MessagesSquare />
          </ButtonLink>
        </Tooltip>
      ),
    },
  ];
}

export function Agents({ publicUrl }: { publicUrl: string }): ReactNode {
  const t = useTranslations('agents');
  const isAdmin = useViewer().can('admin');
  const columns = useColumns();
  const list = useList(agentList);
  const query = useQuery(
    queries.agents.list.queryOptions({ input: list.input, placeholderData: keepPreviousData }),
  );
  const editor = useEditor<Agent>(query.data?.results, (id) =>
    queries.agents.get.queryOptions({ input: { id } }),
  );
  const create = isAdmin && (
    <Button variant="primary" onClick={editor.create}>
      <Plus />
      {t('create')}
    </Button>
  );
  return (
    <Page
      title={t('title')}
      description={t('description')}
      actions={(query.data?.count !== 0 || list.narrowed) && create}
    >
      <DataTable
        label={t('title')}
        searchLabel={t('search')}
        list={list}
        query={query}
        columns={columns}
        open="drawer"
        empty={
          <EmptyState
            icon={<Bot />}
            title={t('empty.title')}
            description={t(isAdmin ? 'empty.admin' : 'empty.other')}
          >
            {create}
          </EmptyState>
        }
      />
      {(editor.row || editor.isNew) && (
        <AgentEditor key={editor.row?.id} editor={editor} publicUrl={publicUrl} />
      )}
      <PendingEditor title={t('one')} editor={editor} />
    </Page>
  );
}
