import { useQueryState, useQueryStates, type ParserMap } from 'nuqs';
import { useEffect, useState } from 'react';
import type { FilterValues, ListInput, ListParams, ListPosition } from '@/lib/console/list-params';

export interface ListState extends ListPosition {
  pageSize: number;
  /** Whether a search or a filter narrows the list. */
  narrowed: boolean;
  move: (to: Partial<ListPosition>) => void;
  clear: () => void;
}

interface List<Sort extends string, Filters extends ParserMap> extends ListState {
  /** For the list operation. It follows the search box after a short pause in typing. */
  input: ListInput<Sort, Filters>;
  filters: FilterValues<Filters>;
  filter: (values: Partial<FilterValues<Filters>>) => void;
}

function useSettled(search: string): string {
  const [settled, setSettled] = useState(search);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(search), search ? 150 : 0);
    return () => clearTimeout(timer);
  }, [search]);
  return settled;
}

export function useList<Sort extends string, Filters extends ParserMap>(
  params: ListParams<Sort, Filters>,
): List<Sort, Filters> {
  const [values, setValues] = useQueryStates(params.parsers);
  const position = values as unknown as ListPosition;
  const input = params.toInput({ ...values, search: useSettled(position.search) });
  const narrowing = ['search', ...Object.keys(params.filters)];
  const change = (next: object): void => void setValues({ page: null, ...next });
  return {
    ...position,
    input,
    pageSize: input.pageSize,
    narrowed: narrowing.some((name) => name in input),
    filters: values as FilterValues<Filters>,
    filter: change,
    move: change,
    clear: () => change(Object.fromEntries(narrowing.map((name) => [name, null]))),
  };
}

/** The row whose drawer is open, kept in the URL as `?id=`. */
export function useOpenRow(): [id: string | null, open: (id: string | null) => void] {
  const [id, setId] = useQueryState('id', { history: 'push' });
  return [id, (next) => void setId(next)];
}
