// For tests that go behind Patchbay's back, to the data of one data directory, on either database.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Client } from 'pg';
import { databaseFor, IS_POSTGRES, queryPostgres } from './database';

export const urlFor = async (directory: string) => (await databaseFor(directory)).DATABASE_URL!;

export async function runSql(directory: string, sql: string) {
  if (IS_POSTGRES) await queryPostgres(await urlFor(directory), sql);
  else new Sqlite(join(directory, 'patchbay.db')).exec(sql).close();
}

/** Every row of every table of every schema as text, all from one moment. */
export async function postgresRows(directory: string) {
  const client = new Client(await urlFor(directory));
  await client.connect();
  try {
    await client.query('BEGIN ISOLATION LEVEL REPEATABLE READ');
    const { rows: tables } = await client.query(`
      SELECT oid::regclass::text AS name FROM pg_class
      WHERE relkind = 'r' AND relnamespace::regnamespace::text NOT IN ('pg_catalog', 'information_schema')`);
    const rows = new Map<string, string[]>();
    for (const { name } of tables)
      rows.set(
        name,
        (await client.query(`SELECT t::text FROM ${name} t`)).rows.map(({ t }) => t),
      );
    return rows;
  } finally {
    await client.end();
  }
}

/** All that someone who took the files and the database could read. */
export async function storedText(directory: string) {
  const files = readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'));
  const rows = IS_POSTGRES ? [...(await postgresRows(directory)).values()].flat() : [];
  return [...files, ...rows].join('\n');
}
