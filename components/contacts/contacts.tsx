'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { DataTable } from '@/components/console/table/data-table';
import { Filter } from '@/components/console/table/filter';
import type { Column } from '@/components/console/table/rows';
import { useList } from '@/components/console/table/use-list';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { RelativeTime } from '@/components/ui/time';
import { queries } from '@/lib/console/api';
import type { Contact } from '@/lib/features/contacts/schemas';
import { ContactDialog } from './contact-dialog';
import { contactList, KINDS } from './list-params';
import { NoContacts } from './no-contacts';

function useColumns(): Column<Contact>[] {
  const t = useTranslations('contacts');
  const format = useFormatter();
  return [
    {
      header: t('name'),
      sort: 'name',
      cell: ({ name, email, phoneNumber }) => (
        <>
          <span className="block truncate font-medium">{name}</span>{' '}
          <span className="block truncate text-xs text-muted-foreground">{email ?? phoneNumber}</span>
        </>
      ),
    },
    {
      header: t('sourceId'),
      cell: ({ sourceId }) =>
        sourceId ? (
          <span className="font-mono text-xs">{sourceId}</span>
        ) : (
          <Badge>{t('kinds.anonymous')}</Badge>
        ),
    },
    {
      header: t('access'),
      from: 'sm',
      className: 'w-48',
      cell: ({ credentialCount, grantCount }) => {
        const held = [
          credentialCount > 0 && t('credentialCount', { count: credentialCount }),
          grantCount > 0 && t('grantCount', { count: grantCount }),
        ].filter((text) => text !== false);
        return (
          format.list(held, { type: 'unit' }) || (
            <span className="text-muted-foreground">{t('noAccess')}</span>
          )
        );
      },
    },
    {
      header: t('conversations.title'),
      from: 'xl',
      className: 'w-32 tabular-nums',
      cell: ({ conversationCount }) => format.number(conversationCount),
    },
    {
      header: t('createdAt'),
      sort: 'createdAt',
      from: 'lg',
      className: 'w-36',
      cell: ({ createdAt }) => <RelativeTime value={createdAt} className="text-muted-foreground" />,
    },
  ];
}

export function Contacts({ publicUrl }: { publicUrl: string }): ReactNode {
  const t = useTranslations('contacts');
  const router = useRouter();
  const columns = useColumns();
  const list = useList(contactList);
  const [adding, setAdding] = useQueryState('new');
  const query = useQuery(
    queries.contacts.list.queryOptions({ input: list.input, placeholderData: keepPreviousData }),
  );
  const add = (
    <Button variant="primary" onClick={() => setAdding('1')}>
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
        open={({ id }) => `/contacts/${id}`}
        filters={
          <Filter
            label={t('kind')}
            value={list.filters.kind}
            onChange={(kind) => list.filter({ kind })}
            options={KINDS.map((value) => ({ value, label: t(`kinds.${value}`) }))}
          />
        }
        empty={<NoContacts publicUrl={publicUrl}>{add}</NoContacts>}
      />
      {adding && (
        <ContactDialog
          onClose={() => void setAdding(null)}
          // Going back must not open the form again.
          onSaved={({ id }) => setAdding(null).then(() => router.push(`/contacts/${id}`))}
        />
      )}
    </Page>
  );
}
