// The little that seeding needs of a database, in both dialects. Statements number their values: $1, $2…
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import pg from 'pg';

/**
 * @typedef {object} Store
 * @property {(sql: string, values?: unknown[]) => Promise<any[]>} query
 * @property {(table: string, rows: object[]) => Promise<unknown>} insert
 * @property {() => Promise<unknown>} commit Also closes it.
 */

/** @type {(table: string, rows: object[]) => string} */
const into = (table, [row = {}]) => `INSERT INTO "${table}" ("${Object.keys(row).join('", "')}") VALUES`;

/** @type {(dataDirectory: string) => Store} */
export function sqliteStore(dataDirectory) {
  const sqlite = new Sqlite(join(dataDirectory, 'patchbay.db'));
  sqlite.exec('PRAGMA journal_mode = DELETE; PRAGMA cache_size = -500000; PRAGMA temp_store = MEMORY; BEGIN');
  return {
    async query(sql, values = []) {
      const statement = sqlite.prepare(sql);
      const named = Object.fromEntries(values.map((value, index) => [index + 1, value]));
      return statement.reader ? statement.all(named) : [statement.run(named)];
    },
    async insert(table, rows) {
      const places = Object.keys(rows[0] ?? {}).fill('?');
      const statement = sqlite.prepare(`${into(table, rows)} (${places.join()})`);
      for (const row of rows) statement.run(Object.values(row));
    },
    commit: async () => sqlite.exec('COMMIT; PRAGMA journal_mode = WAL').close(),
  };
}

/** @type {(url: string) => Promise<Store>} */
export async function postgresStore(url) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query('BEGIN');
  return {
    query: async (sql, values) => (await client.query(sql, values)).rows,
    insert(table, rows) {
      let place = 0;
      const tuples = rows.map(
        (row) =>
          `(${Object.keys(row)
            .map(() => `$${++place}`)
            .join()})`,
      );
      return client.query(`${into(table, rows)} ${tuples.join()}`, rows.flatMap(Object.values));
    },
    async commit() {
      await client.query('COMMIT');
      // In real use autovacuum has done this for all but the newest rows.
      await client.query('VACUUM ANALYZE');
      await client.end();
    },
  };
}
