'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { DataTable } from '@/components/console/table/data-table';
import type { Column } from '@/components/console/table/rows';
import { useList } from '@/components/console/table/use-list';
import { useViewer } from '@/components/console/viewer';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { RelativeTime } from '@/components/ui/time';
import { queries } from '@/lib/console/api';
import { unsorted } from '@/lib/console/list-params';
import type { Member } from '@/lib/features/members/schemas';
import { Invitations } from './invitations';
import { Invite } from './invite';
import { memberList } from './list-params';
import { MemberActions } from './member-actions';

function Person({ member: { name, email, userId, isOperator } }: { member: Member }): ReactNode {
  const t = useTranslations('members');
  const viewer = useViewer();
  return (
    <div className="flex items-center gap-2.5 py-0.5">
      <span
        aria-hidden
        className="grid size-7 shrink-0 place-items-center rounded-full bg-accent-soft text-xs font-semibold text-accent-text uppercase max-sm:hidden"
      >
        {Array.from(name)[0]}
      </span>
      <div className="min-w-0">
        <div className="flex items-center gap-1.5">
          <span className="truncate font-medium">{name}</span>
          {userId === viewer.id && <Badge tone="accent">{t('you')}</Badge>}
          {isOperator && <Badge className="max-sm:hidden">{t('operator')}</Badge>}
        </div>
        <div className="truncate text-xs text-muted-foreground">{email}</div>
      </div>
    </div>
  );
}

export function Members(): ReactNode {
  const t = useTranslations('members');
  const common = useTranslations('common');
  const { organization } = useViewer();
  const list = useList(memberList);
  const query = useQuery(
    queries.members.list.queryOptions({ input: unsorted(list.input), placeholderData: keepPreviousData }),
  );
  const [inviting, setInviting] = useQueryState('new');

  const columns: Column<Member>[] = [
    { header: t('name'), cell: (member) => <Person member={member} /> },
    {
      header: t('role'),
      className: 'w-24 sm:w-32',
      cell: ({ role }) => <Badge>{common(`roles.${role}`)}</Badge>,
    },
    {
      header: t('joined'),
      from: 'sm',
      className: 'w-36 text-muted-foreground',
      cell: ({ createdAt }) => <RelativeTime value={createdAt} />,
    },
    {
      header: common('actions'),
      hideHeader: true,
      className: 'w-14',
      cell: (member) => <MemberActions member={member} />,
    },
  ];
  return (
    <Page
      title={t('title')}
      description={t('description', { organization: organization.name })}
      actions={
        <Button variant="primary" onClick={() => setInviting('1')}>
          <Plus />
          {t('invite.action')}
        </Button>
      }
    >
      <DataTable
        label={t('title')}
        searchLabel={t('search')}
        list={list}
        query={query}
        columns={columns}
        empty={null}
      />
      <Invitations />
      {inviting && <Invite onClose={() => setInviting(null)} />}
    </Page>
  );
}
