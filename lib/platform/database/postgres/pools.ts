import { Pool, type ClientBase } from 'pg';
import { Keyring } from '../../keyring';
import { admitServer } from './fence';

/** To connect, or to get a connection from a busy pool. */
export const CONNECT_MS = 5000;
const ANSWER_GRACE_MS = 2000;

interface Purpose {
  name: string;
  connections: number;
  statementMs: number;
  /** PATCHBAY_SECRET. No connection is made to a database that is under another. */
  secret?: string;
}

export function openPool(url: string, { name, connections, statementMs, secret }: Purpose): Pool {
  const keyId = secret && new Keyring(secret).keyId;

  // Not as startup parameters, which PgBouncer refuses.
  async function prepare(client: ClientBase): Promise<void> {
    // The pool drops a connection that breaks, and a query reports the outage. Unheard, either would end the process.
    client.on('error', () => {});
    // A replica that hangs must not keep its locks from the others. Compiling a long read costs more than it saves.
    await client.query(
      `SET statement_timeout = ${statementMs}; SET idle_in_transaction_session_timeout = '30s'; SET jit = off`,
    );
    if (keyId) await admitServer(client, keyId);
  }

  const pool = new Pool({
    connectionString: url,
    application_name: name,
    max: connections,
    // By this one, `restore` and `rotate-key` know that an idle server is running.
    min: 1,
    idleTimeoutMillis: 60_000,
    connectionTimeoutMillis: CONNECT_MS,
    keepAlive: true,
    // For a server that has stopped answering. Only in pipeline mode does it also close the connection,
    // which would otherwise return to the pool with its transaction still open.
    query_timeout: statementMs + ANSWER_GRACE_MS,
    pipeline: true,
    // oxlint-disable-next-line typescript/no-misused-promises -- the pool waits for it, though its types do not say so
    onConnect: prepare,
  });
  return pool.on('error', () => {});
}
