import { useQuery, useQueryClient, type QueryFunction, type QueryKey } from '@tanstack/react-query';
import { parseAsString, useQueryStates } from 'nuqs';
import type { Unanswered } from './pending';
import { useViewer } from './viewer';

export interface Editor<Row> {
  /** The row named by `?id=`. */
  row: Row | undefined;
  /** Whether `?new=1` asks for the empty form. */
  isNew: boolean;
  /** The row's query, while it is being read or after that has failed. */
  awaited: Unanswered | null;
  create: () => void;
  close: () => void;
  /** Puts a row that was just saved on screen. */
  show: (row: Row) => void;
}

const PARAMS = { id: parseAsString, new: parseAsString, tool: parseAsString };

/** What a table's drawer edits, kept in the URL. A row that is among `rows` opens at once. */
export function useEditor<Row extends { id: string }>(
  rows: Row[] | undefined,
  read: (id: string) => { queryKey: QueryKey; queryFn: QueryFunction<Row> },
): Editor<Row> {
  const client = useQueryClient();
  const isAdmin = useViewer().can('admin');
  const [params, setParams] = useQueryStates(PARAMS, { history: 'push' });
  const { id } = params;
  const query = useQuery({ ...read(id ?? ''), enabled: !!id, staleTime: 0, meta: { manual: true } });
  const row = id ? (query.data ?? rows?.find((listed) => listed.id === id)) : undefined;
  return {
    row,
    isNew: isAdmin && !id && !!params.new,
    awaited: id && !row ? query : null,
    create: () => void setParams({ id: null, new: '1' }),
    close: () => void setParams(null),
    show: (saved) => client.setQueryData(read(saved.id).queryKey, saved),
  };
}
