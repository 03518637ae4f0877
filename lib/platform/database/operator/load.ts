import { dataFiles } from '../../data-directory';
import type { Settings } from '../../settings';
import { StartError } from '../../start-error';
import { fromNewerRelease } from '../migrations';
import { connectPostgres } from './postgres';
import { loadPostgres } from './postgres-load';
import { allTablesAt, isKnownMigration, latestMigration, migrationsOf, quoted, tablesAt } from './schema';
import { connectSqlite } from './sqlite';
import { loadSqlite } from './sqlite-load';
import type { Connection, Load } from './types';

/** A first start fills these, even if nobody sets the instance up. */
const FILLED_BY_A_START = ['InstanceValue', '_migrations'];

/** Refuses a database that holds data. Answers the tables that a first start has made in it. */
async function requireEmpty({ name, tableNames, query }: Connection): Promise<string[]> {
  const tables = await tableNames();
  for (const table of tables.filter((each) => !FILLED_BY_A_START.includes(each))) {
    if ((await query(`SELECT 1 FROM ${quoted(table)} LIMIT 1`)).length > 0)
      throw new StartError(
        `${name} already holds data, in the table ${table}. Restore into a new PATCHBAY_DATA_DIR or an empty database.`,
      );
  }
  if (!tables.includes('_migrations')) return [];
  const [last] = await query<{ name: string }>('SELECT name FROM _migrations ORDER BY name DESC LIMIT 1');
  if (last && !isKnownMigration(last.name)) throw fromNewerRelease(name, last.name);
  return allTablesAt(last?.name ?? '').map((table) => table.name);
}

/** PostgreSQL has no migrations for the schemas from before it was supported, so SQLite brings those up to date. */
function throughSqlite(target: Load, file: string, migration: string): Load {
  const staged = loadSqlite(file, migration);
  return {
    ...target,
    insert: staged.insert,
    async finish() {
      await staged.finish();
      const migrated = connectSqlite(staged.draft);
      try {
        for (const table of tablesAt(latestMigration()))
          for await (const lines of migrated.read(table)) await target.insert(table, lines);
      } finally {
        await migrated.close();
      }
      await target.finish();
    },
    close: () => staged.close().finally(target.close),
  };
}

/** Takes rows in the schema that ended with `migration`. With SQLite, the caller holds the data directory's lock. */
export async function beginLoad(settings: Settings, migration: string): Promise<Load> {
  const { database } = dataFiles(settings.PATCHBAY_DATA_DIR);
  if (!settings.DATABASE_URL) {
    const existing = connectSqlite(database);
    await requireEmpty(existing).finally(existing.close);
    return loadSqlite(database, migration);
  }

  const connection = await connectPostgres(settings.DATABASE_URL, 'write');
  try {
    const unused = await requireEmpty(connection);
    if (migrationsOf('postgresql').some(({ name }) => name === migration))
      return await loadPostgres(connection, migration, unused);
    return throughSqlite(
      await loadPostgres(connection, latestMigration(), unused),
      `${database}.for-postgres`,
      migration,
    );
  } catch (error) {
    await connection.close();
    throw error;
  }
}
