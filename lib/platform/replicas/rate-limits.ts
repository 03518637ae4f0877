import { hash } from 'node:crypto';
import type { Pool } from 'pg';
import { RateLimiterPostgres } from 'rate-limiter-flexible';
import { keptByName, type RateLimits } from '../rate-limits';

const PLACE = { schemaName: 'patchbay_limits', tableName: 'counters' };
const TABLE = `${PLACE.schemaName}.${PLACE.tableName}`;

/** Keys hold addresses and whatever was typed as an email, so they are stored hashed. */
class SharedLimiter extends RateLimiterPostgres {
  override getKey(key: string | number): string {
    return `${this.keyPrefix}:${hash('sha256', String(key), 'base64url')}`;
  }
}

/** Makes the library's table. Its rows are not worth a sync to disk, and only a crash of PostgreSQL loses them. */
export async function prepareCounters(pool: Pool): Promise<void> {
  await pool.query(`CREATE SCHEMA IF NOT EXISTS ${PLACE.schemaName}`);
  await new Promise<void>((resolve, reject) => {
    const options = { ...PLACE, storeClient: pool, points: 1, duration: 1, clearExpiredByTimeout: false };
    new RateLimiterPostgres(options, (error) => (error ? reject(error) : resolve()));
  });
  // Even with nothing to change, ALTER would wait for a running pg_dump, and every count would queue behind it.
  const isLogged = `SELECT FROM pg_class WHERE oid = '${TABLE}'::regclass AND relpersistence = 'p'`;
  if ((await pool.query(isLogged)).rowCount) await pool.query(`ALTER TABLE ${TABLE} SET UNLOGGED`);
}

export async function deleteExpiredCounters(pool: Pool): Promise<void> {
  await pool.query(`DELETE FROM ${TABLE} WHERE expire < $1`, [Date.now()]);
}

export function sharedLimits(pool: Pool): RateLimits {
  return keptByName(
    (name, { points, duration, isRefunded }) =>
      new SharedLimiter({
        ...PLACE,
        storeClient: pool,
        tableCreated: true,
        clearExpiredByTimeout: false,
        keyPrefix: name,
        points,
        duration,
        // A flood that has been refused once does not reach the database again.
        ...(!isRefunded && { inMemoryBlockOnConsumed: points + 1 }),
      }),
  );
}
