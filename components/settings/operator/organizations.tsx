'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import { useQueryState } from 'nuqs';
import { useState, type ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { DataTable } from '@/components/console/table/data-table';
import type { Column } from '@/components/console/table/rows';
import { useList, useOpenRow } from '@/components/console/table/use-list';
import { useSwitchOrganization } from '@/components/console/use-switch-organization';
import { useViewer } from '@/components/console/viewer';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { RelativeTime } from '@/components/ui/time';
import { queries } from '@/lib/console/api';
import { unsorted } from '@/lib/console/list-params';
import type { OrganizationSummary } from '@/lib/features/organizations/schemas';
import { CreditsDrawer } from './credits-drawer';
import { operatorList } from './list-params';
import { CreateOrganization, InviteOwner } from './organization-dialogs';

function NextStep({
  row: { id, name, owners },
  onInvite,
}: {
  row: OrganizationSummary;
  onInvite: () => void;
}): ReactNode {
  const t = useTranslations('members.organizations');
  const { organization, organizations } = useViewer();
  const change = useSwitchOrganization();
  if (id === organization.id) return <Badge tone="accent">{t('current')}</Badge>;
  if (owners.length === 0) {
    return (
      <Button size="sm" aria-label={t('newLinkFor', { name })} onClick={onInvite}>
        {t('newLink')}
      </Button>
    );
  }
  return (
    organizations.some((own) => own.id === id) && (
      <Button
        size="sm"
        aria-label={t('switchTo', { name })}
        loading={change.isPending}
        onClick={() => change.mutate(id)}
      >
        {t('switch')}
      </Button>
    )
  );
}

export function Organizations(): ReactNode {
  const t = useTranslations('members.organizations');
  const common = useTranslations('common');
  const credits = useTranslations('usage.credits');
  const format = useFormatter();
  const list = useList(operatorList);
  const query = useQuery(
    queries.organizations.list.queryOptions({
      input: unsorted(list.input),
      placeholderData: keepPreviousData,
    }),
  );
  const [creating, setCreating] = useQueryState('new');
  const [ownerless, setOwnerless] = useState<OrganizationSummary | null>(null);
  const [openId, open] = useOpenRow();
  const opened = query.data?.results.find(({ id }) => id === openId);

  const columns: Column<OrganizationSummary>[] = [
    { header: t('name'), cell: ({ name }) => <span className="font-medium">{name}</span> },
    {
      header: t('owners'),
      from: 'sm',
      cell: ({ owners, invitedOwner }) =>
        owners.length > 0 ? (
          format.list(owners)
        ) : (
          <span className="flex items-center gap-2 text-muted-foreground">
            <span className="truncate">{invitedOwner}</span>
            <Badge tone="warning">{t(invitedOwner ? 'invited' : 'noOwner')}</Badge>
          </span>
        ),
    },
    {
      header: t('members'),
      from: 'lg',
      className: 'w-24 tabular-nums',
      cell: ({ memberCount }) => format.number(memberCount),
    },
    {
      header: credits('title'),
      from: 'sm',
      className: 'w-32 tabular-nums',
      cell: ({ credits: { enforced, balance } }) =>
        enforced ? (
          format.number(balance)
        ) : (
          <span className="text-muted-foreground">{credits('notEnforced')}</span>
        ),
    },
    {
      header: t('created'),
      from: 'xl',
      className: 'w-36 text-muted-foreground',
      cell: ({ createdAt }) => <RelativeTime value={createdAt} />,
    },
    {
      header: common('actions'),
      hideHeader: true,
      className: 'w-32 text-right',
      cell: (row) => <NextStep row={row} onInvite={() => setOwnerless(row)} />,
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
        searchLabel={t('search')}
        list={list}
        query={query}
        columns={columns}
        open="drawer"
        empty={null}
      />
      {opened && <CreditsDrawer key={opened.id} organization={opened} onClose={() => open(null)} />}
      {creating && <CreateOrganization onClose={() => setCreating(null)} />}
      {ownerless && <InviteOwner organization={ownerless} onClose={() => setOwnerless(null)} />}
    </Page>
  );
}
