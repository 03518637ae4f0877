// Plain JavaScript, because a worker loads it unbundled.
import Sqlite from 'better-sqlite3';

/** @typedef {{ sql: string, rows: unknown[][] }} Statement */

/**
 * A connection that runs statements in one durable transaction.
 * @param {string} databaseFile
 * @returns {{ commit: (statements: Statement[]) => void, close: () => void }}
 */
export function openCommitter(databaseFile) {
  const sqlite = new Sqlite(databaseFile);
  sqlite.exec('PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 4000');
  /** @type {Map<string, Sqlite.Statement<unknown[]>>} */
  const prepared = new Map();

  const transaction = sqlite.transaction((/** @type {Statement[]} */ statements) => {
    for (const { sql, rows } of statements) {
      const statement = prepared.get(sql) ?? sqlite.prepare(sql);
      prepared.set(sql, statement);
      for (const row of rows) statement.run(row);
    }
  });
  return { commit: (statements) => transaction.immediate(statements), close: () => void sqlite.close() };
}
