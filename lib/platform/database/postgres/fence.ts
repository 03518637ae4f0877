import { DatabaseError, type ClientBase } from 'pg';
import { StartError, wrongSecret } from '../../start-error';

const LOCK = "hashtextextended('patchbay servers', 0)";
const LOCK_NOT_AVAILABLE = '55P03';

/**
 * Each connection of a server holds a shared lock for as long as it lives, and checks the key once it has it. So the key
 * changes only while no server is connected, and one that was cut off meanwhile cannot come back to write under the old.
 */
export async function admitServer(client: ClientBase, keyId: string): Promise<void> {
  await client.query(`SELECT pg_advisory_lock_shared(${LOCK})`);
  const { rowCount } = await client.query(`SELECT FROM "InstanceValue" WHERE key = 'keyId' AND value <> $1`, [
    keyId,
  ]);
  if (rowCount) throw wrongSecret('PATCHBAY_SECRET');
}

/** Until the transaction ends, no server connects. The wait is for the connections of one that has just stopped. */
export async function excludeServers(client: ClientBase): Promise<void> {
  try {
    await client.query(
      `SET LOCAL lock_timeout = '2s'; SELECT pg_advisory_xact_lock(${LOCK}); SET LOCAL lock_timeout = 0`,
    );
  } catch (error) {
    if (!(error instanceof DatabaseError && error.code === LOCK_NOT_AVAILABLE)) throw error;
    throw new StartError('Patchbay is running on the database at DATABASE_URL. Stop every replica first.');
  }
}
