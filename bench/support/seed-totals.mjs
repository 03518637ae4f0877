// The totals that go with the seeded log. They outlive it, so those of the log are repeated back to a full year.
import { LOG_DAYS } from './seed-log.mjs';
import { DAY_MS, stored } from './seed-rows.mjs';

const TIME = 'CAST("createdAt" AS TEXT)';
const DAY = `substr(${TIME}, 1, 10)`;
const AMOUNTS = `count(*) FILTER (WHERE category = 'read'), count(*) FILTER (WHERE category = 'write'), sum(credits)`;

/** @type {(daysAgo: number) => string} */
const dayAt = (daysAgo) => stored(Date.now() - daysAgo * DAY_MS).slice(0, 10);

/** Each day of the last year, with the day of the log that it repeats. */
function calendar() {
  const days = Array.from({ length: 366 }, (_, ago) => `('${dayAt(ago)}', '${dayAt(ago % (LOG_DAYS + 1))}')`);
  return `calendar (day, repeats) AS (VALUES ${days.join()})`;
}

/** @type {(table: string, keys: string[], totals: string) => string} */
function repeated(table, keys, totals) {
  const columns = `"organizationId", "${keys.join('", "')}", reads, writes, credits`;
  return `WITH ${calendar()}, totals (repeats, ${columns}) AS MATERIALIZED (${totals})
    INSERT INTO "${table}" (day, ${columns}) SELECT day, ${columns} FROM calendar JOIN totals USING (repeats) ORDER BY day`;
}

/** @type {(store: import('./seed-store.mjs').Store, latencyBucket: (ms: number) => number) => Promise<void>} */
export async function seedTotals({ query }, latencyBucket) {
  const durations = await query('SELECT DISTINCT "durationMs" AS ms FROM "Execution" ORDER BY 1');
  const bounds = [...new Set(durations.map(({ ms }) => latencyBucket(Number(ms))))];
  const bucket = `CASE ${bounds.map((bound) => `WHEN "durationMs" <= ${bound} THEN ${bound}`).join(' ')} END`;
  for (const sql of [
    repeated(
      'UsageTotal',
      ['toolId', 'agentId'],
      `SELECT ${DAY}, "organizationId", "toolId", coalesce("agentId", ''), ${AMOUNTS}
       FROM "Execution" WHERE status = 'ok' GROUP BY 1, 2, 3, 4`,
    ),
    repeated(
      'ContactUsageTotal',
      ['contactId'],
      `SELECT ${DAY}, "organizationId", "contactId", ${AMOUNTS}
       FROM "Execution" WHERE status = 'ok' AND "contactId" IS NOT NULL GROUP BY 1, 2, 3`,
    ),
    `INSERT INTO "CallTotal" ("organizationId", hour, status, "withinMs", calls)
     SELECT "organizationId", ${DAY} || 'T' || substr(${TIME}, 12, 2), status, ${bucket}, count(*)
     FROM "Execution" GROUP BY 1, 2, 3, 4`,
  ])
    await query(sql);
  for (const { day, organizationId, spent } of await query(
    'SELECT day, "organizationId", sum(credits) AS spent FROM "UsageTotal" GROUP BY 1, 2',
  )) {
    await query(
      `INSERT INTO "LedgerEntry" (id, "organizationId", kind, amount, "createdAt") VALUES ($1, $2, 'usage', $3, $4)`,
      [`ledger_${day}`, organizationId, -spent, `${day}T23:00:00.000+00:00`],
    );
  }
}
