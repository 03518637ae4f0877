import { Pool } from 'pg';

const CONNECT_MS = 20_000;
const QUERY_MS = 30_000;

/** A few connections apart from the main pool, for what is done inside a transaction or around one. */
export function sidePool(url: string, purpose: string, max: number): Pool {
  const pool = new Pool({
    connectionString: url,
    application_name: `patchbay ${purpose}`,
    max,
    connectionTimeoutMillis: CONNECT_MS,
    query_timeout: QUERY_MS,
    keepAlive: true,
  });
  // A broken connection fails its query, if it has one, and is replaced.
  return pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
}
