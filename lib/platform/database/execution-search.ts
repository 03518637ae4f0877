import type { Database } from './client';
import { isPostgres } from './dialect';
import { Prisma } from './generated/client';

const { sql, raw, join } = Prisma;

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

/** Either ignores the case of ASCII letters. ILIKE would lower the pattern again for every row. */
const nameLike = (db: Database, pattern: string): Prisma.Sql =>
  isPostgres(db)
    ? sql`lower("serverToolName") ~~ lower(${pattern}::text COLLATE "C")`
    : sql`"serverToolName" LIKE ${pattern} ESCAPE '\\'`;

function conditionsOf(db: Database, search: Search): Prisma.Sql {
  const { createdAt, namePart } = search;
  const conditions = [
    ...(['organizationId', ...IDS, 'status', 'source'] as const).map(
      (column) => search[column] !== undefined && sql`"${raw(column)}" = ${search[column]}`,
    ),
    createdAt.gte && sql`"createdAt" >= ${createdAt.gte}`,
    createdAt.lte && sql`"createdAt" <= ${createdAt.lte}`,
    namePart && nameLike(db, `%${namePart}%`),
  ];
  return join(conditions.filter(Boolean), ' AND ');
}

/** One person's rows are few, and no index but their own knows whose a row is. */
const isOfOnePerson = ({ conversationId, contactId }: Search): boolean =>
  Boolean(conversationId ?? contactId);

const narrowestIndex = (search: Search): keyof typeof INDEXES =>
  IDS.find((column) => search[column] !== undefined) ?? 'createdAt';

/** SQLite's own choice among the indexes can read every wide row. */
const indexed = (index: keyof typeof INDEXES): Prisma.Sql =>
  raw(`"Execution" INDEXED BY "${INDEXES[index]}"`);

/** Rows that tie keep the order of the index, which is the same for every page. */
async function sqlitePage(search: Search, where: Prisma.Sql, matches: Promise<number>): Promise<Prisma.Sql> {
  const { sort, order, skip, take } = search;
  const narrowest = narrowestIndex(search);
  const isSortable =
    sort === 'createdAt' ||
    isOfOnePerson(search) ||
    (narrowest !== 'createdAt' && (await matches) <= SORTABLE_ROWS);
  return sql`SELECT id FROM "Execution" WHERE rowid IN (
    SELECT rowid FROM ${indexed(isSortable ? narrowest : 'durationMs')} WHERE ${where}
    ORDER BY ${raw(`"${sort}" ${ORDERS[order]}`)} LIMIT ${take} OFFSET ${skip})`;
}

/**
 * Here only the id can order rows that tie, and it is in none of the indexes. So the rows before the page are
 * skipped in an index alone, up to the end of the page's last tie. The page is counted back from that end.
 */
function postgresPage(search: Search, where: Prisma.Sql): Prisma.Sql {
  const { sort, order, skip, take } = search;
  const key = [...new Set([`"${sort}"`, '"createdAt"'])];
  const by = (columns: string[], direction: Search['order']): Prisma.Sql =>
    raw(columns.map((column) => `${column} ${ORDERS[direction]}`).join());
  const columns = raw(key.join());
  if (isOfOnePerson(search)) {
    // OFFSET keeps the planner from walking all durations in search of them.
    return sql`SELECT id FROM (
        SELECT id, ${columns} FROM "Execution" WHERE ${where} ORDER BY ${by(['"createdAt"'], order)} OFFSET 0) AS own
      ORDER BY ${by([...key, 'id'], order)} LIMIT ${take} OFFSET ${skip}`;
  }
  return sql`
    WITH keys AS MATERIALIZED (
      SELECT ${columns} FROM "Execution" WHERE ${where}
      ORDER BY ${by(key, order)} OFFSET ${skip} FETCH FIRST ${take} ROWS WITH TIES)
    SELECT id FROM (
      SELECT id, ${columns} FROM "Execution" WHERE ${where} AND (${columns}) IN (SELECT * FROM keys)
      ORDER BY ${by([...key, 'id'], order === 'asc' ? 'desc' : 'asc')} LIMIT (SELECT COUNT(*) FROM keys)) AS rest
    ORDER BY ${by([...key, 'id'], order)} LIMIT ${take}`;
}

/** The ids of one page of the log, and how many rows match. */
export async function searchExecutions(
  db: Database,
  search: Search,
): Promise<{ count: number; ids: string[] }> {
  const where = conditionsOf(db, search);
  const table = isPostgres(db) ? raw('"Execution"') : indexed(narrowestIndex(search));
  const matches = db
    .$queryRaw<{ count: bigint }[]>(sql`SELECT COUNT(*) AS "count" FROM ${table} WHERE ${where}`)
    .then(([row]) => Number(row?.count));
  const page = async (): Promise<{ id: string }[]> =>
    db.$queryRaw(isPostgres(db) ? postgresPage(search, where) : await sqlitePage(search, where, matches));
  const [count, rows] = await Promise.all([matches, page()]);
  return { count, ids: rows.map(({ id }) => id) };
}
