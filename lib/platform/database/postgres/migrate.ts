import { Client } from 'pg';
import { messageOf } from '../../errors';
import { packagePath } from '../../package';
import { StartError } from '../../start-error';
import { missingMigrations } from '../migrations';
import { CONNECT_MS } from './pools';

export const DATABASE = 'The database at DATABASE_URL';

/** Taken only when there is a migration to apply, so that no ordinary start waits for a backup. */
const SCHEMA_LOCK = "hashtextextended('patchbay schema', 0)";

export function cannotBe(done: string, error: unknown): StartError {
  if (error instanceof StartError) return error;
  // A host name with several addresses fails once for each.
  const cause: unknown = error instanceof AggregateError ? error.errors[0] : error;
  return new StartError(`${DATABASE} cannot be ${done}: ${messageOf(cause)}.`);
}

/** Applies the missing migrations, all or none. Answers the tables' schema. */
export async function migrate(url: string): Promise<string> {
  const client = new Client({ connectionString: url, connectionTimeoutMillis: CONNECT_MS });
  // The query that was running rejects with the same error.
  client.on('error', () => {});
  try {
    await client.connect();
    await client.query('BEGIN');
    const schema = await applyMigrations(client);
    await client.query('COMMIT');
    return schema;
  } catch (error) {
    throw cannotBe('opened or migrated', error);
  } finally {
    await client.end();
  }
}

/** In the client's transaction, and up to `last` if it is given. Replicas that start together take turns. */
export async function applyMigrations(client: Client, last?: string): Promise<string> {
  await client.query(`
    SELECT pg_advisory_xact_lock(hashtextextended('patchbay migrations', 0));
    CREATE TABLE IF NOT EXISTS _migrations (name TEXT PRIMARY KEY)`);
  const { schema, encoding, applied } = await describe(client);
  if (encoding !== 'UTF8')
    throw new StartError(`${DATABASE} has the encoding ${encoding}. Create it with ENCODING 'UTF8'.`);
  for (const { name, sql } of missingMigrations(
    packagePath('prisma/migrations/postgresql'),
    applied,
    DATABASE,
  )) {
    if (last && name > last) break;
    await client.query(`SELECT pg_advisory_xact_lock(${SCHEMA_LOCK})`);
    await client.query(sql);
    await client.query('INSERT INTO _migrations (name) VALUES ($1)', [name]);
  }
  return schema;
}

/** Holds migrations off until the transaction ends. To an earlier snapshot, a table that one rewrites looks empty. */
export async function holdSchema(client: Client): Promise<void> {
  const { rowCount } = await client.query(`SELECT WHERE pg_try_advisory_xact_lock_shared(${SCHEMA_LOCK})`);
  if (!rowCount) throw new StartError(`${DATABASE} is being upgraded or restored. Try again afterwards.`);
}

interface Description {
  schema: string;
  encoding: string;
  applied: string[];
}

async function describe(client: Client): Promise<Description> {
  const { rows } = await client.query<Description>(`
    SELECT current_schema() AS schema, current_setting('server_encoding') AS encoding,
      ARRAY(SELECT name FROM _migrations) AS applied`);
  return rows[0] as Description;
}
