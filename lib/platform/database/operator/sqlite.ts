import Sqlite from 'better-sqlite3';
import { messageOf } from '../../errors';
import { StartError } from '../../start-error';
import { quoted, sqliteTableNames } from './schema';
import { BATCH_BYTES, type Column, type Connection, type Lines, type Table } from './types';

function portable({ name, type }: Column): string {
  const column = quoted(name);
  // A JSON number is stored as a number, and `json_array` would round a float to 15 digits.
  if (type === 'JSONB') return `CAST(${column} AS TEXT)`;
  return type === 'REAL' ? `json(iif(${column} IS NULL, NULL, quote(${column})))` : column;
}

function* read(sqlite: Sqlite.Database, { name, columns }: Table): Generator<Lines> {
  const sql = `SELECT json_array(${columns.map(portable).join(', ')}) FROM ${quoted(name)}`;
  let lines = '';
  for (const line of sqlite.prepare<[], string>(sql).pluck().iterate()) {
    if ((lines += `${line}\n`).length < BATCH_BYTES) continue;
    yield Buffer.from(lines);
    lines = '';
  }
  if (lines) yield Buffer.from(lines);
}

export function querySqlite<Row>(sqlite: Sqlite.Database, sql: string, values: unknown[] = []): Row[] {
  const statement = sqlite.prepare<unknown[], Row>(sql);
  if (statement.reader) return statement.all(values);
  statement.run(values);
  return [];
}

/** Never makes the file. Its first read fixes what it sees. */
export function connectSqlite(file: string): Connection {
  const sqlite = new Sqlite(file, { fileMustExist: true });
  try {
    // What an old key sealed must not stay behind in the free part of a page.
    sqlite.exec('PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; BEGIN');
  } catch (error) {
    sqlite.close();
    throw new StartError(
      `${file} cannot be read: ${messageOf(error)}. To restore a backup, use a new PATCHBAY_DATA_DIR.`,
    );
  }
  return {
    name: file,
    db: undefined,
    query: async (sql, values) => querySqlite(sqlite, sql, values),
    tableNames: async () => sqliteTableNames(sqlite),
    read: (table) => read(sqlite, table),
    commit: async () => void sqlite.exec('COMMIT'),
    close: async () => void sqlite.close(),
  };
}
