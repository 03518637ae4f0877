// Sums over a year of totals. Prisma can neither count groups nor name an index, and SQLite's own choice sorts every row.
import type { Database } from './client';

const SORTS = { calls: '"reads" + "writes"', reads: '"reads"', writes: '"writes"', credits: '"credits"' };
const ORDERS = { asc: 'ASC', desc: 'DESC' };
const GROUPS = { tool: '"toolId"', agent: '"agentId"' };
const SUMS = 'SUM("reads") AS "reads", SUM("writes") AS "writes", SUM("credits") AS "credits"';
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

const IN_RANGE = '"organizationId" = ? AND "day" BETWEEN ? AND ?';
const isLong = ({ from, to }: Range): boolean => Date.parse(to) - Date.parse(from) > SHORT_RANGE_MS;

async function sums(db: Database, sql: string, values: unknown[]): Promise<Sums[]> {
  const rows = await db.$queryRawUnsafe<Sums<bigint>[]>(sql, ...values);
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
  const { organizationId, from, to, toolId, agentId } = filters;
  return sums(
    db,
    `SELECT ${GROUPS[group]} AS id, ${SUMS} FROM (
       SELECT "toolId", "agentId", ${SUMS} FROM "UsageTotal" ${isLong(filters) ? 'INDEXED BY "UsageTotal_by_tool"' : ''}
       WHERE ${IN_RANGE} ${toolId ? 'AND "toolId" = ?' : ''} ${agentId ? 'AND "agentId" = ?' : ''}
       GROUP BY "toolId", "agentId")
     GROUP BY id`,
    [organizationId, from, to, toolId, agentId].filter(Boolean),
  );
}

/** An id that parts the totals about evenly, going by the first of them. */
async function middleContact(db: Database, { organizationId, from, to }: Range): Promise<string> {
  const [middle] = await db.$queryRawUnsafe<{ id: string }[]>(
    `WITH sample AS (SELECT "contactId" AS id FROM "ContactUsageTotal" WHERE ${IN_RANGE} ORDER BY "day" LIMIT 10000)
     SELECT id FROM sample ORDER BY id LIMIT 1 OFFSET (SELECT COUNT(*) / 2 FROM sample)`,
    organizationId,
    from,
    to,
  );
  return middle?.id ?? '';
}

/** Of the contacts on one side of an id: how many have usage, and all that could be on the page or before it. */
async function leaders(
  db: Database,
  ranking: Ranking,
  side: '<' | '>=' | '=',
  id: string,
): Promise<{ count: number; ranked: Ranked[] }> {
  const { organizationId, from, to, sort, order, skip, take } = ranking;
  const byContact = side === '=' || isLong(ranking);
  // As one text, because a deep page has many before it and rows are slow to cross between threads.
  // The plus keeps a short range from using the index of contacts.
  const [row] = await db.$queryRawUnsafe<{ count: bigint; ranked: string }[]>(
    `WITH sums AS MATERIALIZED (
       SELECT "contactId" AS id, SUM(${SORTS[sort]}) AS amount
       FROM "ContactUsageTotal" ${byContact ? 'INDEXED BY "ContactUsageTotal_by_contact"' : ''}
       WHERE ${IN_RANGE} AND ${byContact ? '' : '+'}"contactId" ${side} ? GROUP BY "contactId")
     SELECT (SELECT COUNT(*) FROM sums) AS "count", json_group_array(json_array(id, amount)) AS ranked
     FROM (SELECT * FROM sums ORDER BY amount ${ORDERS[order]}, id LIMIT ?)`,
    organizationId,
    from,
    to,
    id,
    skip + take,
  );
  return { count: Number(row?.count), ranked: JSON.parse(row?.ranked ?? '[]') as Ranked[] };
}

/** A page of contacts by their usage, and how many there are. Two threads take half of the contacts each. */
export async function rankContacts(db: Database, ranking: Ranking): Promise<{ count: number; rows: Sums[] }> {
  const { organizationId, contactId, from, to, order, skip, take } = ranking;
  const id = contactId ?? (await middleContact(db, ranking));
  const sides = contactId ? (['='] as const) : (['<', '>='] as const);
  const parts = await Promise.all(sides.map((side) => leaders(db, ranking, side, id)));
  const direction = order === 'asc' ? 1 : -1;
  const ids = parts
    .flatMap(({ ranked }) => ranked)
    .toSorted((a, b) => direction * (a[1] - b[1]) || (a[0] < b[0] ? -1 : 1))
    .slice(skip, skip + take)
    .map(([contact]) => contact);
  const rows = await sums(
    db,
    `SELECT "contactId" AS id, ${SUMS} FROM "ContactUsageTotal" INDEXED BY "ContactUsageTotal_by_contact"
     WHERE ${IN_RANGE} AND "contactId" IN (SELECT value FROM json_each(?)) GROUP BY "contactId"`,
    [organizationId, from, to, JSON.stringify(ids)],
  );
  return {
    count: parts.reduce((total, { count }) => total + count, 0),
    rows: rows.toSorted((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)),
  };
}
