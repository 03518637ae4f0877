import { Pool } from 'pg';

/** To connect, or to get a connection from a busy pool. */
export const CONNECT_MS = 5000;
const ANSWER_GRACE_MS = 2000;

interface Purpose {
  name: string;
  connections: number;
  statementMs: number;
}

export function openPool(url: string, { name, connections, statementMs }: Purpose): Pool {
  const pool = new Pool({
    connectionString: url,
    application_name: name,
    max: connections,
    idleTimeoutMillis: 60_000,
    connectionTimeoutMillis: CONNECT_MS,
    keepAlive: true,
    statement_timeout: statementMs,
    // A replica that hangs must not keep its locks from the others.
    idle_in_transaction_session_timeout: 30_000,
    // For a server that has stopped answering. Only in pipeline mode does it also close the connection,
    // which would otherwise return to the pool with its transaction still open.
    query_timeout: statementMs + ANSWER_GRACE_MS,
    pipeline: true,
  });
  // The pool drops a connection that breaks, and a query reports the outage. Unheard, either would end the process.
  return pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
}
