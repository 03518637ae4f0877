'use client';

import type { UseQueryResult } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight, SearchX } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { EmptyState } from '@/components/ui/empty-state';
import { SearchInput } from '@/components/ui/input';
import { useErrorMessage } from '@/components/ui/use-error-message';
import type { Page } from '@/lib/features/schemas';
import { LoadFailure } from '../load-failure';
import { Rows, type RowsProps } from './rows';
import type { ListState } from './use-list';

interface DataTableProps<Row> extends RowsProps<Row> {
  list: ListState;
  query: UseQueryResult<Page<Row>, unknown>;
  /** Without it there is no search box. */
  searchLabel?: string;
  filters?: ReactNode;
  /** "None yet", with the next step. */
  empty: ReactNode;
}

function Pager({ list, count }: { list: ListState; count: number }): ReactNode {
  const t = useTranslations('common.table');
  const last = Math.min(count, list.page * list.pageSize);
  return (
    <div className="flex min-h-7 items-center gap-1.5">
      <p className="flex-1 text-xs text-muted-foreground tabular-nums">
        {t('range', { first: (list.page - 1) * list.pageSize + 1, last, count })}
      </p>
      {count > list.pageSize && (
        <>
          <Button
            size="icon-sm"
            aria-label={t('previous')}
            disabled={list.page === 1}
            onClick={() => list.move({ page: list.page - 1 })}
          >
            <ChevronLeft />
          </Button>
          <Button
            size="icon-sm"
            aria-label={t('next')}
            disabled={last === count}
            onClick={() => list.move({ page: list.page + 1 })}
          >
            <ChevronRight />
          </Button>
        </>
      )}
    </div>
  );
}

export function DataTable<Row extends { id: string }>({
  list,
  query,
  searchLabel,
  filters,
  empty,
  ...grid
}: DataTableProps<Row>): ReactNode {
  const t = useTranslations('common');
  const messageOf = useErrorMessage();
  const { data, isPlaceholderData } = query;
  const noneYet = data?.count === 0 && !list.narrowed && !isPlaceholderData;

  // An old link, or deleting the last row, can leave the URL past the end.
  const lastPage = data && !isPlaceholderData ? Math.max(1, Math.ceil(data.count / list.pageSize)) : Infinity;
  useEffect(() => {
    if (list.page > lastPage) list.move({ page: lastPage });
  }, [list, lastPage]);

  function body(): ReactNode {
    if (!data && query.isError) return <LoadFailure query={query} />;
    if (noneYet) return empty;
    if (data?.count !== 0) return <Rows {...grid} list={list} rows={data?.results} />;
    return (
      <EmptyState icon={<SearchX />} title={t('table.noMatches')} description={t('table.noMatchesHint')} />
    );
  }

  return (
    <div className="flex min-w-0 flex-col gap-3">
      {!noneYet && (searchLabel || filters) && (
        <div className="flex flex-wrap items-center gap-2">
          {searchLabel && (
            <SearchInput
              label={searchLabel}
              className="w-full sm:w-60"
              value={list.search}
              onChange={(event) => list.move({ search: event.target.value })}
            />
          )}
          {filters}
          {list.narrowed && (
            <Button variant="ghost" onClick={list.clear}>
              {t('table.clear')}
            </Button>
          )}
        </div>
      )}
      {data && query.isError && (
        <Callout
          tone="warning"
          action={
            <Button size="sm" onClick={() => query.refetch()}>
              {t('retry')}
            </Button>
          }
        >
          {t('table.stale', { reason: messageOf(query.error) })}
        </Callout>
      )}
      <div
        aria-busy={isPlaceholderData}
        className="panel overflow-hidden aria-busy:opacity-60 aria-busy:transition-opacity aria-busy:delay-200"
      >
        {body()}
      </div>
      {data && data.count > 0 && <Pager list={list} count={data.count} />}
    </div>
  );
}
