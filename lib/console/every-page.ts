import type { RouterUtils } from '@orpc/tanstack-query';
import type { QueryKey } from '@tanstack/react-query';
import type { ApiClient } from '@/lib/api/router';

const PAGE_SIZE = 100;

/** A query's maker takes these, so that the server can prefetch it too. */
export type Queries = RouterUtils<ApiClient>;

type ReadPage<Row> = (paging: {
  page: number;
  pageSize: number;
}) => Promise<{ count: number; results: Row[] }>;

export interface WholeList<Row> {
  queryKey: QueryKey;
  queryFn: () => Promise<Row[]>;
}

/** A query for all of a list, however many requests that takes. */
export function everyPage<Row extends { id: string }>(name: string, read: ReadPage<Row>): WholeList<Row> {
  return {
    queryKey: ['whole list', name],
    async queryFn() {
      const first = await read({ page: 1, pageSize: PAGE_SIZE });
      const length = Math.max(Math.ceil(first.count / PAGE_SIZE) - 1, 0);
      const rest = await Promise.all(
        Array.from({ length }, (_, index) => read({ page: index + 2, pageSize: PAGE_SIZE })),
      );
      // A row that moved between two pages while they loaded is listed once.
      return [
        ...new Map([first, ...rest].flatMap(({ results }) => results).map((row) => [row.id, row])).values(),
      ];
    },
  };
}
