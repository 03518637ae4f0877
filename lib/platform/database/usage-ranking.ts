// Sums over a year of totals. Prisma can neither count groups nor name an index, and a database's own choice sorts or hashes every row.
import type { Database } from './client';
import { isPostgres } from './dialect';
import { Prisma } from './generated/client';

const { sql, raw, empty } = Prisma;

const SORTS = { calls: '"reads" + "writes"', reads: '"reads"', writes: '"writes"', credits: '"credits"' };
const ORDERS = { asc: 'ASC', desc: 'DESC' };
const GROUPS = { tool: '"toolId"', agent: '"agentId"' };
const SUMS = raw('SUM("reads") AS "reads", SUM("writes") AS "writes", SUM("credits") AS "credits"');
/** Past this, reading every total in the order of its group is quicker than sorting those of the range. */
const SHORT_RANGE_MS = 45 * 24 * 60 * 60_000;

interface Range {
  organizationId: string;
  from: string;
  to: string;
}

interface Ranking extends Range {
  contactId: string | undefined;
  sort: keyof typeof SORTS;
  order: keyof typeof ORDERS;
  skip: number;
  take: number;
}

type Sums<Value = number> = { id: string } & Record<'reads' | 'writes' | 'credits', Value>;
type Ranked = [id: string, amount: number];

const BY_TOOL = { table: '"UsageTotal"', index: '"UsageTotal_by_tool"', order: '"toolId", "agentId"' };
const BY_CONTACT = {
  table: '"ContactUsageTotal"',
  index: '"ContactUsageTotal_by_contact"',
  order: '"contactId"',
};

const SQLITE = {
  using: ({ table, index }: typeof BY_TOOL) => raw(`${table} INDEXED BY ${index}`),
  // The plus keeps a condition from using an index.
  unindexed: raw('+'),
  pairs: raw('json_group_array(json_array(id, amount))'),
};
const POSTGRES: typeof SQLITE = {
  // It takes no hint, but the index is by far the cheapest way to this order.
  using: ({ table, order }) => raw(`(SELECT * FROM ${table} ORDER BY ${order}) AS totals`),
  unindexed: empty,
  pairs: raw('json_agg(json_build_array(id, amount))::text'),
};
const spelling = (db: Database): typeof SQLITE => (isPostgres(db) ? POSTGRES : SQLITE);

const inRange = ({ organizationId, from, to }: Range): Prisma.Sql =>
  sql`"organizationId" = ${organizationId} AND "day" BETWEEN ${from} AND ${to}`;
const isLong = ({ from, to }: Range): boolean => Date.parse(to) - Date.parse(from) > SHORT_RANGE_MS;

async function sums(db: Database, query: Prisma.Sql): Promise<Sums[]> {
  const rows = await db.$queryRaw<Sums<bigint | Prisma.Decimal>[]>(query);
  return rows.map(({ id, reads, writes, credits }) => ({
    id,
    reads: Number(reads),
    writes: Number(writes),
    credits: Number(credits),
  }));
}

/** The usage of every tool, or of every agent, in no order. */
export function sumsBy(
  db: Database,
  group: keyof typeof GROUPS,
  filters: Range & { toolId?: string; agentId?: string },
): Promise<Sums[]> {
  const { toolId, agentId } = filters;
  return sums(
    db,
    sql`SELECT ${raw(GROUPS[group])} AS id, ${SUMS} FROM (
       SELECT "toolId", "agentId", ${SUMS}
       FROM ${isLong(filters) ? spelling(db).using(BY_TOOL) : raw(BY_TOOL.table)}
       WHERE ${inRange(filters)}
         ${toolId ? sql`AND "toolId" = ${toolId}` : empty} ${agentId ? sql`AND "agentId" = ${agentId}` : empty}
       GROUP BY "toolId", "agentId") AS pairs
     GROUP BY id`,
  );
}

/** An id that parts the totals about evenly, going by the first of them. */
async function middleContact(db: Database, range: Range): Promise<string> {
  const [middle] = await db.$queryRaw<{ id: string }[]>`
    WITH sample AS (SELECT "contactId" AS id FROM "ContactUsageTotal" WHERE ${inRange(range)} ORDER BY "day" LIMIT 10000)
    SELECT id FROM sample ORDER BY id LIMIT 1 OFFSET (SELECT COUNT(*) / 2 FROM sample)`;
  return middle?.id ?? '';
}

/** Of the contacts on one side of an id: how many have usage, and all that could be on the page or before it. */
async function leaders(
  db: Database,
  ranking: Ranking,
  side: '<' | '>=' | '=',
  id: string,
): Promise<{ count: number; ranked: Ranked[] }> {
  const { sort, order, skip, take } = ranking;
  const { using, unindexed, pairs } = spelling(db);
  const byContact = side === '=' || isLong(ranking);
  // As one text, because a deep page has many before it and rows are slow to cross between threads.
  const [row] = await db.$queryRaw<{ count: bigint; ranked: string | null }[]>`
    WITH sums AS MATERIALIZED (
      SELECT "contactId" AS id, SUM(${raw(SORTS[sort])}) AS amount
      FROM ${byContact ? using(BY_CONTACT) : raw(BY_CONTACT.table)}
      WHERE ${inRange(ranking)} AND ${byContact ? empty : unindexed}"contactId" ${raw(side)} ${id}
      GROUP BY "contactId")
    SELECT (SELECT COUNT(*) FROM sums) AS "count", ${pairs} AS ranked
    FROM (SELECT * FROM sums ORDER BY amount ${raw(ORDERS[order])}, id LIMIT ${skip + take}) AS best`;
  return { count: Number(row?.count), ranked: JSON.parse(row?.ranked ?? '[]') as Ranked[] };
}

/** A page of contacts by their usage, and how many there are. Two readers take half of the contacts each. */
export async function rankContacts(db: Database, ranking: Ranking): Promise<{ count: number; rows: Sums[] }> {
  const { contactId, order, skip, take } = ranking;
  const id = contactId ?? (await middleContact(db, ranking));
  const sides = contactId ? (['='] as const) : (['<', '>='] as const);
  const parts = await Promise.all(sides.map((side) => leaders(db, ranking, side, id)));
  const direction = order === 'asc' ? 1 : -1;
  const ids = parts
    .flatMap(({ ranked }) => ranked)
    .toSorted((a, b) => direction * (a[1] - b[1]) || (a[0] < b[0] ? -1 : 1))
    .slice(skip, skip + take)
    .map(([contact]) => contact);
  const count = parts.reduce((total, part) => total + part.count, 0);
  if (ids.length === 0) return { count, rows: [] };
  const rows = await sums(
    db,
    sql`SELECT "contactId" AS id, ${SUMS} FROM ${spelling(db).using(BY_CONTACT)}
     WHERE ${inRange(ranking)} AND "contactId" IN (${Prisma.join(ids)}) GROUP BY "contactId"`,
  );
  return {
    count,
    rows: rows.toSorted((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)),
  };
}
