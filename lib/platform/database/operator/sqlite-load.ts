import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { flush } from '../../flush';
import { migrate } from '../sqlite/migrate';
import { buildSchema, quoted } from './schema';
import { querySqlite } from './sqlite';
import type { Load } from './types';

const JOURNALS = ['-wal', '-shm', '-journal'];

function remove(file: string, suffixes: string[]): void {
  for (const suffix of suffixes) rmSync(file + suffix, { force: true });
}

/** Makes the tables, ready for rows in any order. Answers the statements that add their indexes. */
function prepare(sqlite: Sqlite.Database, migration: string): string[] {
  sqlite.exec(
    'PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA cache_size = -32000; PRAGMA threads = 2',
  );
  buildSchema(sqlite, migration);
  // Sorting once at the end is quicker than keeping each index in order.
  const indexes = querySqlite<{ name: string; sql: string }>(
    sqlite,
    "SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL",
  );
  for (const { name } of indexes) sqlite.exec(`DROP INDEX ${quoted(name)}`);
  sqlite.exec('PRAGMA foreign_keys = OFF; BEGIN');
  return indexes.map(({ sql }) => sql);
}

/** Fills a draft beside the file, and renames it at the end. So it needs no journal. */
export function loadSqlite(file: string, migration: string): Load & { draft: string } {
  const draft = `${file}.restoring`;
  remove(draft, ['', ...JOURNALS]);
  writeFileSync(draft, '', { mode: 0o600 });
  const sqlite = new Sqlite(draft);
  function discard(): void {
    sqlite.close();
    remove(draft, ['', ...JOURNALS]);
  }
  let indexes: string[];
  try {
    indexes = prepare(sqlite, migration);
  } catch (error) {
    discard();
    throw error;
  }

  return {
    draft,
    db: undefined,
    query: async (sql, values) => querySqlite(sqlite, sql, values),
    async insert({ name, columns }, lines) {
      const names = columns.map((column) => quoted(column.name)).join(', ');
      const insert = sqlite.prepare(
        `INSERT INTO ${quoted(name)} (${names}) VALUES (${columns.map(() => '?').join(', ')})`,
      );
      for (const line of lines.toString().trimEnd().split('\n')) insert.run(JSON.parse(line));
    },
    async finish() {
      for (const sql of indexes) sqlite.exec(sql);
      const broken = sqlite.prepare<[], { table: string; parent: string }>('PRAGMA foreign_key_check').get();
      if (broken) throw new Error(`A row of ${broken.table} refers to a missing ${broken.parent}`);
      sqlite.exec('COMMIT');
      migrate(draft);
    },
    async commit() {
      sqlite.exec('PRAGMA journal_mode = WAL').close();
      await flush(draft);
      remove(file, JOURNALS);
      renameSync(draft, file);
      await flush(dirname(file));
    },
    close: async () => discard(),
  };
}
