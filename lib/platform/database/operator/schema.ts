import Sqlite from 'better-sqlite3';
import { packagePath } from '../../package';
import { missingMigrations, type Migration } from '../migrations';
import type { Column, Table } from './types';

/** What they hold means nothing once the replicas have stopped. */
export const COORDINATION_TABLES = ['CreditHold'];
/** Uploads travel through `Storage`, wherever they are kept. */
const LEFT_OUT = [...COORDINATION_TABLES, 'FilePiece', '_migrations'];

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** A migration has the same name for both databases. PostgreSQL's begin later. */
export function migrationsOf(dialect: 'sqlite' | 'postgresql'): Migration[] {
  return missingMigrations(packagePath('prisma/migrations', dialect), [], dialect);
}

export const isKnownMigration = (name: string): boolean =>
  migrationsOf('sqlite').some((migration) => migration.name === name);

export const latestMigration = (): string => migrationsOf('sqlite').at(-1)?.name ?? '';

/** Gives an empty SQLite database the schema that ended with this migration. */
export function buildSchema(sqlite: Sqlite.Database, migration: string): void {
  sqlite.exec('CREATE TABLE _migrations (name TEXT PRIMARY KEY)');
  for (const { name, sql } of migrationsOf('sqlite').filter((each) => each.name <= migration)) {
    sqlite.exec(sql).prepare('INSERT INTO _migrations (name) VALUES (?)').run(name);
  }
}

export function sqliteTableNames(sqlite: Sqlite.Database): string[] {
  const sql =
    "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name";
  return sqlite.prepare<[], string>(sql).pluck().all();
}

/** Read from the migrations, so that no table can be forgotten. */
export function allTablesAt(migration: string): Table[] {
  const sqlite = new Sqlite(':memory:');
  try {
    buildSchema(sqlite, migration);
    const columns = sqlite.prepare<[string], Column>('SELECT name, type FROM pragma_table_info(?)');
    const key = sqlite.prepare<[string], string>(
      'SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk',
    );
    return sqliteTableNames(sqlite).map((name) => ({
      name,
      columns: columns.all(name),
      key: key.pluck().all(name),
    }));
  } finally {
    sqlite.close();
  }
}

/** Those whose rows a backup holds. */
export const tablesAt = (migration: string): Table[] =>
  allTablesAt(migration).filter(({ name }) => !LEFT_OUT.includes(name));
