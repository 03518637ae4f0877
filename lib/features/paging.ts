import type { PageInput } from './schemas';

/** One page of rows, and how many there are on all pages. */
export interface Rows<Row> {
  count: number;
  results: Row[];
}

export function pageWindow({ page, pageSize }: PageInput): { skip: number; take: number } {
  return { skip: (page - 1) * pageSize, take: pageSize };
}

/** Prisma hands `contains` and `startsWith` to LIKE as they are, where `%` and `_` would match anything. */
export function literally(text: string): string {
  return text.replace(/[\\%_]/g, '\\$&');
}

/** A `where` for rows in which one of these columns holds the text. */
export function matching<Column extends string>(
  search: string | undefined,
  ...columns: Column[]
): { OR?: Partial<Record<Column, { contains: string }>>[] } {
  if (!search) return {};
  return {
    OR: columns.map(
      (column) => ({ [column]: { contains: literally(search) } }) as Record<Column, { contains: string }>,
    ),
  };
}
