'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChartColumn } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { DataTable } from '@/components/console/table/data-table';
import type { Column } from '@/components/console/table/rows';
import { useList } from '@/components/console/table/use-list';
import { ContactPicker } from '@/components/contacts/contact-picker';
import { Badge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Link } from '@/components/ui/link';
import { queries } from '@/lib/console/api';
import type { DayRange } from '@/lib/features/usage/days';
import type { Amounts, Share } from '@/lib/features/usage/schemas';
import { sharesInput, usageList, type Tab } from './params';

type Kind = Exclude<Tab, 'ledger'>;
type Row = Share & { id: string };

const FILTERS = { tools: 'toolId', agents: 'agentId', contacts: 'contactId' };

function Name({ kind, row, range }: { kind: Kind; row: Row; range: DayRange }): ReactNode {
  const t = useTranslations('usage.shares');
  if (!row.id) return <span className="text-muted-foreground">{t('noAgent')}</span>;
  const filters = new URLSearchParams({ [FILTERS[kind]]: row.id, status: 'ok', ...range });
  return (
    <span className="flex items-center gap-2">
      <Link href={`/executions?${filters}`} className="truncate rounded-sm -outline-offset-2 hover:underline">
        <span className={row.name ? 'font-medium' : 'text-muted-foreground'}>
          {row.name ?? t(`${kind}.gone`)}
        </span>
      </Link>
      {row.deleted && row.name && <Badge>{t('deleted')}</Badge>}
    </span>
  );
}

export function Shares({ kind, range }: { kind: Kind; range: DayRange }): ReactNode {
  const t = useTranslations('usage');
  const format = useFormatter();
  const list = useList(usageList);
  const query = useQuery({
    ...queries.usage[kind].queryOptions({ input: sharesInput(kind, list.input, range) }),
    placeholderData: keepPreviousData,
    select: (page) => ({ ...page, results: page.results.map((row): Row => ({ ...row, id: row.id ?? '' })) }),
  });
  const allCalls = useQuery(queries.usage.get.queryOptions({ input: range })).data?.calls;

  const amount = (of: keyof Amounts, header: string, from?: 'sm'): Column<Row> => ({
    header,
    from,
    sort: of,
    className: 'w-24 text-right tabular-nums lg:w-28',
    cell: (row) => format.number(row[of]),
  });
  const columns: Column<Row>[] = [
    { header: t(`shares.${kind}.name`), cell: (row) => <Name kind={kind} row={row} range={range} /> },
    {
      header: t('shares.share'),
      from: 'xl',
      className: 'w-52',
      cell: ({ calls }) => {
        const share = allCalls ? Math.min(1, calls / allCalls) : 0;
        return (
          <span className="flex items-center gap-2.5 text-muted-foreground tabular-nums">
            <span className="h-1.5 flex-1 overflow-hidden rounded-full bg-muted">
              <span className="block h-full bg-(--chart-primary)" style={{ width: `${share * 100}%` }} />
            </span>
            <span className="w-12 text-right">
              {format.number(share, { style: 'percent', minimumFractionDigits: 1 })}
            </span>
          </span>
        );
      },
    },
    amount('calls', t('calls')),
    amount('reads', t('reads'), 'sm'),
    amount('writes', t('writes'), 'sm'),
    amount('credits', t('credits.title')),
  ];
  return (
    <DataTable
      label={t(`shares.${kind}.table`)}
      list={list}
      query={query}
      columns={columns}
      filters={
        kind === 'contacts' && (
          <ContactPicker
            isFilter
            label={t('shares.contacts.name')}
            nobody={t('shares.allContacts')}
            value={list.filters.contactId}
            onChange={(contactId) => list.filter({ contactId })}
          />
        )
      }
      empty={
        <EmptyState icon={<ChartColumn />} title={t('shares.none')} description={t(`shares.${kind}.empty`)}>
          <ButtonLink href="/playground">{t('shares.action')}</ButtonLink>
        </EmptyState>
      }
    />
  );
}
