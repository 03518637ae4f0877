'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { KeyRound, Plus, Trash2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useQueryState } from 'nuqs';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Page } from '@/components/console/page';
import { DataTable } from '@/components/console/table/data-table';
import type { Column } from '@/components/console/table/rows';
import { useList } from '@/components/console/table/use-list';
import { useViewer } from '@/components/console/viewer';
import { Badge } from '@/components/ui/badge';
import { Button, ButtonLink } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { RelativeTime } from '@/components/ui/time';
import { api, queries } from '@/lib/console/api';
import type { ApiKey } from '@/lib/features/api-keys/schemas';
import { CreateApiKey } from './create-api-key';
import { apiKeyList } from './list-params';

function DeleteApiKey({ apiKey: { id, name, lastUsedAt } }: { apiKey: ApiKey }): ReactNode {
  const t = useTranslations('settings.apiKeys');
  const [open, setOpen] = useState(false);
  async function remove(): Promise<void> {
    await api.apiKeys.delete({ id });
    toast.success(t('deleted'));
  }
  return (
    <>
      <Button
        variant="ghost"
        size="icon-sm"
        className="flex"
        aria-label={t('delete', { name })}
        onClick={() => setOpen(true)}
      >
        <Trash2 />
      </Button>
      <ConfirmDialog
        open={open}
        onOpenChange={setOpen}
        title={t('deleteTitle', { name })}
        confirmLabel={t('deleteConfirm')}
        onConfirm={remove}
      >
        <p>{t('deleteEffect')}</p>
        <p className="text-muted-foreground">
          {lastUsedAt
            ? t.rich('deleteUsed', { time: () => <RelativeTime value={lastUsedAt} /> })
            : t('deleteUnused')}
        </p>
      </ConfirmDialog>
    </>
  );
}

export function ApiKeys(): ReactNode {
  const t = useTranslations('settings.apiKeys');
  const all = useTranslations();
  const { can } = useViewer();
  const list = useList(apiKeyList);
  const { page, pageSize } = list;
  const query = useQuery(
    queries.apiKeys.list.queryOptions({ input: { page, pageSize }, placeholderData: keepPreviousData }),
  );
  const [creating, setCreating] = useQueryState('new');

  const columns: Column<ApiKey>[] = [
    { header: t('name'), cell: (key) => <span className="font-medium">{key.name}</span> },
    {
      header: t('key'),
      from: 'sm',
      className: 'w-32 text-muted-foreground',
      cell: (key) => <code className="text-xs">••••{key.hint}</code>,
    },
    { header: t('role'), className: 'w-24', cell: (key) => <Badge>{all(`common.roles.${key.role}`)}</Badge> },
    {
      header: t('lastUsed'),
      from: 'sm',
      className: 'w-36 text-muted-foreground',
      cell: (key) => (key.lastUsedAt ? <RelativeTime value={key.lastUsedAt} /> : all('common.never')),
    },
    {
      header: t('created'),
      from: 'lg',
      className: 'w-36 text-muted-foreground',
      cell: (key) => <RelativeTime value={key.createdAt} />,
    },
    {
      header: all('common.actions'),
      hideHeader: true,
      className: 'w-14',
      cell: (key) => can(key.role) && <DeleteApiKey apiKey={key} />,
    },
  ];

  return (
    <Page
      title={t('title')}
      description={t('description')}
      actions={
        <Button variant="primary" onClick={() => setCreating('1')}>
          <Plus />
          {t('create')}
        </Button>
      }
    >
      <DataTable
        label={t('title')}
        list={list}
        query={query}
        columns={columns}
        empty={
          <EmptyState icon={<KeyRound />} title={t('emptyTitle')} description={t('emptyDescription')}>
            <Button onClick={() => setCreating('1')}>{t('createTitle')}</Button>
            <ButtonLink href="/settings/api-reference" variant="ghost">
              {all('settings.reference.title')}
            </ButtonLink>
          </EmptyState>
        }
      />
      {creating && <CreateApiKey onClose={() => setCreating(null)} />}
    </Page>
  );
}
