import { Pool } from 'pg';

/** A few connections apart from the main pool, for what is done inside a transaction or around one. */
export function sidePool(url: string, purpose: string, max: number, patienceMs = 10_000): Pool {
  const pool = new Pool({
    connectionString: url,
    application_name: `patchbay ${purpose}`,
    max,
    connectionTimeoutMillis: patienceMs,
    query_timeout: patienceMs,
    keepAlive: true,
  });
  // A broken connection fails its query, if it has one, and is replaced.
  return pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
}
