import type { Database } from './client';

/** Each is a column, in the order of how few rows share a value. */
const IDS = ['conversationId', 'contactId', 'toolId', 'agentId'] as const;
const INDEXES = {
  conversationId: 'Execution_by_conversation',
  contactId: 'Execution_by_contact',
  toolId: 'Execution_by_tool',
  agentId: 'Execution_by_agent',
  createdAt: 'Execution_by_time',
  durationMs: 'Execution_by_duration',
};
const ORDERS = { asc: 'ASC', desc: 'DESC' };
/** Past this many, walking the index of durations is quicker than sorting the rows that match. */
const SORTABLE_ROWS = 100_000;

interface Search extends Partial<Record<(typeof IDS)[number] | 'status' | 'source', string>> {
  organizationId: string;
  /** Part of a server tool's name, escaped for LIKE. */
  namePart: string | undefined;
  createdAt: { gte?: Date; lte?: Date };
  sort: 'createdAt' | 'durationMs';
  order: keyof typeof ORDERS;
  skip: number;
  take: number;
}

function conditionsOf(search: Search): { sql: string; values: unknown[] } {
  const given = [
    ...(['organizationId', ...IDS, 'status', 'source'] as const).map((column) => ({
      sql: `"${column}" = ?`,
      value: search[column],
    })),
    { sql: '"createdAt" >= ?', value: search.createdAt.gte },
    { sql: '"createdAt" <= ?', value: search.createdAt.lte },
    { sql: `"serverToolName" LIKE ? ESCAPE '\\'`, value: search.namePart && `%${search.namePart}%` },
  ].filter(({ value }) => value !== undefined);
  return { sql: given.map(({ sql }) => sql).join(' AND '), values: given.map(({ value }) => value) };
}

/**
 * The ids of one page of the log, and how many rows match. It names its indexes, because SQLite's own choice
 * among them can read every wide row. Rows that tie keep the order of the index, which is the same for every page.
 */
export async function searchExecutions(
  db: Database,
  search: Search,
): Promise<{ count: number; ids: string[] }> {
  const { sort, skip, take } = search;
  const { sql, values } = conditionsOf(search);
  const from = (index: keyof typeof INDEXES): string =>
    `FROM "Execution" INDEXED BY "${INDEXES[index]}" WHERE ${sql}`;
  const narrowest = IDS.find((column) => search[column] !== undefined) ?? 'createdAt';

  async function count(): Promise<number> {
    const [row] = await db.$queryRawUnsafe<{ count: bigint }[]>(
      `SELECT COUNT(*) AS "count" ${from(narrowest)}`,
      ...values,
    );
    return Number(row?.count);
  }

  async function page(index: keyof typeof INDEXES): Promise<string[]> {
    const rows = await db.$queryRawUnsafe<{ id: string }[]>(
      `SELECT id FROM "Execution" WHERE rowid IN (
         SELECT rowid ${from(index)} ORDER BY "${sort}" ${ORDERS[search.order]} LIMIT ? OFFSET ?)`,
      ...values,
      take,
      skip,
    );
    return rows.map(({ id }) => id);
  }

  async function indexFor(matches: Promise<number>): Promise<keyof typeof INDEXES> {
    if (sort === 'createdAt' || narrowest === 'conversationId' || narrowest === 'contactId') return narrowest;
    const isCountQuick = narrowest !== 'createdAt';
    return isCountQuick && (await matches) <= SORTABLE_ROWS ? narrowest : 'durationMs';
  }

  const matches = count();
  const [total, ids] = await Promise.all([matches, indexFor(matches).then(page)]);
  return { count: total, ids };
}
