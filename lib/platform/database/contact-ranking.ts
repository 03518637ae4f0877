import type { Database } from './client';

const SORTS = { calls: '"reads" + "writes"', reads: '"reads"', writes: '"writes"', credits: '"credits"' };
const ORDERS = { asc: 'ASC', desc: 'DESC' };
/** Past this, reading every total in the order of contacts is quicker than sorting those of the range. */
const SHORT_RANGE_MS = 45 * 24 * 60 * 60_000;

interface Ranking {
  organizationId: string;
  contactId: string | undefined;
  from: string;
  to: string;
  sort: keyof typeof SORTS;
  order: keyof typeof ORDERS;
  skip: number;
  take: number;
}

type Row<Value> = { id: string } & Record<'reads' | 'writes' | 'credits', Value>;

/** A page of contacts by their usage, and how many there are, in one pass. Prisma cannot count groups. */
export async function rankContacts(
  db: Database,
  ranking: Ranking,
): Promise<{ count: number; rows: Row<number>[] }> {
  const { organizationId, contactId, from, to, sort, order, skip, take } = ranking;
  const byContact = contactId || Date.parse(to) - Date.parse(from) > SHORT_RANGE_MS;
  const rows = await db.$queryRawUnsafe<(Row<bigint> & { count: bigint })[]>(
    `WITH sums AS MATERIALIZED (
       SELECT "contactId" AS id, SUM("reads") AS "reads", SUM("writes") AS "writes", SUM("credits") AS "credits"
       FROM "ContactUsageTotal" ${byContact ? 'INDEXED BY "ContactUsageTotal_by_contact"' : ''}
       WHERE "organizationId" = ? AND "day" BETWEEN ? AND ? ${contactId ? 'AND "contactId" = ?' : ''}
       GROUP BY "contactId")
     SELECT *, (SELECT COUNT(*) FROM sums) AS "count" FROM sums
     ORDER BY ${SORTS[sort]} ${ORDERS[order]}, id LIMIT ? OFFSET ?`,
    ...[organizationId, from, to, contactId ?? [], take, skip].flat(),
  );
  // A page past the end has no row to carry the count.
  if (rows.length === 0 && skip > 0)
    return { ...(await rankContacts(db, { ...ranking, skip: 0, take: 1 })), rows: [] };
  return {
    count: Number(rows[0]?.count ?? 0),
    rows: rows.map(({ id, reads, writes, credits }) => ({
      id,
      reads: Number(reads),
      writes: Number(writes),
      credits: Number(credits),
    })),
  };
}
