'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { KeyRound, Plus } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import { useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { DataTable } from '@/components/console/table/data-table';
import type { Column } from '@/components/console/table/rows';
import { useList } from '@/components/console/table/use-list';
import { useViewer } from '@/components/console/viewer';
import { Badge } from '@/components/ui/badge';
import { Button, ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { RelativeTime } from '@/components/ui/time';
import { queries } from '@/lib/console/api';
import type { ApiKey } from '@/lib/features/api-keys/schemas';
import { CreateApiKey } from './create-api-key';
import { DeleteApiKey } from './delete-api-key';
import { apiKeyList } from './list-params';

function Name({ apiKey: { name, role, agents, mayActForContacts } }: { apiKey: ApiKey }): ReactNode {
  const t = useTranslations('gateway.key');
  const names = useFormatter().list(agents.map((agent) => agent.name));
  const reach =
    agents.length === 0 ? t('agentsGone') : t(mayActForContacts ? 'reachForContacts' : 'reach', { names });
  return (
    <>
      <span className="block truncate font-medium">{name}</span>{' '}
      {role === 'gateway' && (
        <span title={reach} className="block truncate text-xs text-muted-foreground">
          {reach}
        </span>
      )}
    </>
  );
}

export function ApiKeys({ publicUrl }: { publicUrl: string }): ReactNode {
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
    { header: t('name'), cell: (key) => <Name apiKey={key} /> },
    {
      header: t('key'),
      from: 'sm',
      className: 'w-32 text-muted-foreground',
      cell: (key) => <code className="text-xs">••••{key.hint}</code>,
    },
    {
      header: t('role'),
      className: 'w-28',
      cell: ({ role }) => <Badge>{all(role === 'gateway' ? 'gateway.title' : `common.roles.${role}`)}</Badge>,
    },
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
      cell: (key) => (key.role === 'gateway' || can(key.role)) && <DeleteApiKey apiKey={key} />,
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
      {creating && <CreateApiKey publicUrl={publicUrl} onClose={() => setCreating(null)} />}
    </Page>
  );
}
