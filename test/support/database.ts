import { createHash } from 'node:crypto';
import { Client } from 'pg';

const SERVER_URL = process.env.TEST_DATABASE_URL;
const SECRET = 'the root secret of a test on PostgreSQL';

/** Whether this run of the suite keeps its data in PostgreSQL. */
export const IS_POSTGRES = Boolean(SERVER_URL);

export async function queryPostgres(url: string, sql: string, values?: unknown[]) {
  const client = new Client(url);
  await client.connect();
  return (await client.query(sql, values).finally(() => client.end())).rows;
}

const nameFor = (directory: string) =>
  `test_${createHash('sha256').update(directory).digest('hex').slice(0, 24)}`;

/**
 * The settings for the database that belongs to a data directory, which is made if it is missing. So a restart on
 * the same directory finds its data on either database. With SQLite there are none.
 */
export async function databaseFor(
  directory: string,
  serverUrl = SERVER_URL,
): Promise<Record<string, string>> {
  if (!serverUrl) return {};
  const name = nameFor(directory);
  const known = await queryPostgres(serverUrl, 'SELECT FROM pg_database WHERE datname = $1', [name]);
  if (known.length === 0) await queryPostgres(serverUrl, `CREATE DATABASE ${name}`);
  return { DATABASE_URL: new URL(`/${name}`, serverUrl).href, PATCHBAY_SECRET: SECRET };
}

export async function dropDatabaseFor(directory: string) {
  if (SERVER_URL) await queryPostgres(SERVER_URL, `DROP DATABASE IF EXISTS ${nameFor(directory)} (FORCE)`);
}
