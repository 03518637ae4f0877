import type { Pool } from 'pg';

export const LONGEST_TURN_MS = 25_000;

/** Runs `work` while no other replica runs any of that name. Unlike a transaction, it may wait on the network. */
export type InTurn = <Result>(name: string, work: () => Promise<Result>) => Promise<Result>;

export function advisoryLocks(pool: Pool): InTurn {
  return async (name, work) => {
    const client = await pool.connect();
    try {
      // A machine that vanishes closes no connection.
      await client.query(`SET idle_session_timeout = ${LONGEST_TURN_MS}`);
      await client.query('SELECT pg_advisory_lock(hashtextextended($1, 0))', [`turn ${name}`]);
      return await work();
    } finally {
      // The lock ends with its connection, as it does when a replica dies.
      client.release(true);
    }
  };
}
