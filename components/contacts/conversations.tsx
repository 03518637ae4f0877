import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { hrefOf, placeOf } from '@/components/chat/place';
import { LoadFailure } from '@/components/console/load-failure';
import { Section } from '@/components/console/page';
import { Rows, type Column } from '@/components/console/table/rows';
import { Button } from '@/components/ui/button';
import { RelativeTime } from '@/components/ui/time';
import type { Conversation } from '@/lib/chat/schemas';
import { queries } from '@/lib/console/api';
import { conversationsInput } from './list-params';

function useColumns(namesPeople: boolean): Column<Conversation>[] {
  const t = useTranslations('contacts.conversations');
  return [
    {
      header: t('subject'),
      cell: ({ title }) => <span className="font-medium">{title || t('untitled')}</span>,
    },
    {
      header: t(namesPeople ? 'person' : 'agent'),
      from: 'sm',
      className: namesPeople ? 'w-40' : 'w-56',
      cell: ({ agentName, contactName }) => (namesPeople ? (contactName ?? t('visitor')) : agentName),
    },
    {
      header: t('updatedAt'),
      className: 'w-36 text-right text-muted-foreground',
      cell: ({ updatedAt }) => <RelativeTime value={updatedAt} />,
    },
  ];
}

/** A contact's or an inbox's. */
export function Conversations(of: { contactId: string } | { inboxId: string }): ReactNode {
  const t = useTranslations('contacts.conversations');
  const table = useTranslations('common.table');
  const columns = useColumns('inboxId' in of);
  const [page, setPage] = useState(1);
  const options =
    'inboxId' in of
      ? queries.inboxes.conversations.queryOptions({ input: { id: of.inboxId, page } })
      : queries.conversations.list.queryOptions({ input: conversationsInput(of.contactId, page) });
  const query = useQuery({ ...options, placeholderData: keepPreviousData });
  const { data } = query;

  function body(): ReactNode {
    if (!data && query.isError) return <LoadFailure query={query} />;
    if (data?.count === 0)
      return <p className="px-4 py-3 text-muted-foreground">{t('inboxId' in of ? 'noneInInbox' : 'none')}</p>;
    return (
      <Rows
        label={t('title')}
        columns={columns}
        rows={data?.results}
        open={(conversation) => hrefOf('/playground', placeOf(conversation))}
      />
    );
  }

  const pager = (page > 1 || data?.next) && (
    <div className="flex gap-1.5">
      <Button
        size="icon-sm"
        aria-label={table('previous')}
        disabled={page === 1}
        onClick={() => setPage(page - 1)}
      >
        <ChevronLeft />
      </Button>
      <Button
        size="icon-sm"
        aria-label={table('next')}
        disabled={!data?.next}
        onClick={() => setPage(page + 1)}
      >
        <ChevronRight />
      </Button>
    </div>
  );
  return (
    <Section title={t('title')} actions={pager}>
      <div className="panel overflow-hidden">{body()}</div>
    </Section>
  );
}
