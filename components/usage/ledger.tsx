'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ReceiptText } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { DataTable } from '@/components/console/table/data-table';
import type { Column } from '@/components/console/table/rows';
import type { ListState } from '@/components/console/table/use-list';
import { EmptyState } from '@/components/ui/empty-state';
import { queries } from '@/lib/console/api';
import type { LedgerEntry } from '@/lib/features/credits/schemas';

/** With `organizationId`, it is the operator's view of any organization. */
export function Ledger({
  list,
  organizationId: id,
}: {
  list: ListState;
  organizationId?: string;
}): ReactNode {
  const t = useTranslations('usage.ledger');
  const format = useFormatter();
  const position = { page: list.page, pageSize: list.pageSize };
  const query = useQuery({
    ...(id
      ? queries.organizationCredits.ledger.queryOptions({ input: { id, ...position } })
      : queries.credits.ledger.queryOptions({ input: position })),
    placeholderData: keepPreviousData,
  });

  const columns: Column<LedgerEntry>[] = [
    {
      header: t('date'),
      className: 'w-28 text-muted-foreground sm:w-32',
      cell: ({ createdAt }) => (
        <time dateTime={createdAt}>{format.dateTime(new Date(createdAt), { dateStyle: 'medium' })}</time>
      ),
    },
    {
      header: t('entry'),
      cell: ({ kind, note, actorName }) => (
        <>
          <span className={kind === 'usage' ? undefined : 'font-medium'}>
            {kind === 'adjustment' && actorName === null ? t('forgiven') : t(`kinds.${kind}`)}
          </span>
          {note && (
            <span className="block whitespace-normal wrap-anywhere text-muted-foreground">{note}</span>
          )}
        </>
      ),
    },
    { header: t('by'), from: 'sm', className: 'w-1/4 text-muted-foreground', cell: (row) => row.actorName },
    {
      header: t('amount'),
      className: 'w-28 text-right tabular-nums sm:w-36',
      cell: ({ amount }) => (
        <span className={amount > 0 ? 'font-medium text-success' : undefined}>
          {format.number(amount, { signDisplay: 'exceptZero' })}
        </span>
      ),
    },
  ];
  return (
    <DataTable
      label={t('title')}
      list={list}
      query={query}
      columns={columns}
      empty={<EmptyState icon={<ReceiptText />} title={t('none')} description={t('empty')} />}
    />
  );
}
