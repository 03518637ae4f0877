import {
  createLoader,
  createParser,
  parseAsString,
  parseAsStringLiteral,
  type inferParserType,
  type ParserMap,
  type SearchParams,
} from 'nuqs/server';

const ORDERS = ['asc', 'desc'] as const;

const parseAsPage = createParser({
  parse: (text) => (/^[1-9]\d{0,5}$/.test(text) ? Number(text) : null),
  serialize: String,
});

export interface ListPosition<Sort extends string = string> {
  search: string;
  page: number;
  sort: Sort;
  order: (typeof ORDERS)[number];
}

export type FilterValues<Filters extends ParserMap> = inferParserType<Filters>;

export type ListInput<Sort extends string, Filters extends ParserMap> = Omit<ListPosition<Sort>, 'search'> & {
  search?: string;
  pageSize: number;
} & { [Name in keyof Filters]?: NonNullable<inferParserType<Filters[Name]>> };

/** What a table keeps in the URL. The page reads it with `load`, the browser with `useList`. */
export interface ListParams<Sort extends string, Filters extends ParserMap> {
  parsers: ParserMap;
  filters: Filters;
  toInput: (values: Record<string, unknown>) => ListInput<Sort, Filters>;
  load: (searchParams: Promise<SearchParams>) => Promise<ListInput<Sort, Filters>>;
}

export function listParams<const Sort extends string, Filters extends ParserMap>(options: {
  /** The first is the default, in descending order. */
  sorts: readonly [Sort, ...Sort[]];
  filters: Filters;
}): ListParams<Sort, Filters> {
  const parsers: ParserMap = {
    ...options.filters,
    search: parseAsString.withDefault(''),
    page: parseAsPage.withDefault(1),
    sort: parseAsStringLiteral(options.sorts).withDefault(options.sorts[0]),
    order: parseAsStringLiteral(ORDERS).withDefault('desc'),
  };
  const toInput = (values: Record<string, unknown>): ListInput<Sort, Filters> => {
    const given = Object.entries(values).filter(([, value]) => value !== null && value !== '');
    return { ...Object.fromEntries(given), pageSize: 25 } as ListInput<Sort, Filters>;
  };
  const read = createLoader(parsers);
  return { parsers, filters: options.filters, toInput, load: async (params) => toInput(await read(params)) };
}

/** For an operation that has only one order. */
export function unsorted<Input extends { sort: string; order: string }>(
  input: Input,
): Omit<Input, 'sort' | 'order'> {
  const { sort: _sort, order: _order, ...rest } = input;
  return rest;
}
