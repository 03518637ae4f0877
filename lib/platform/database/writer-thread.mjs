// Commits the execution log, so that no call waits for another's sync to disk. Plain JavaScript, because a worker is loaded unbundled.
import { parentPort, workerData } from 'node:worker_threads';
import Sqlite from 'better-sqlite3';

const sqlite = new Sqlite(workerData);
sqlite.exec('PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 4000');

/** @type {Map<string, Sqlite.Statement<unknown[]>>} */
const prepared = new Map();

const commit = sqlite.transaction((/** @type {{ sql: string, rows: unknown[][] }[]} */ statements) => {
  const returned = [];
  for (const { sql, rows } of statements) {
    const statement = prepared.get(sql) ?? sqlite.prepare(sql);
    prepared.set(sql, statement);
    for (const row of rows) {
      if (statement.reader) returned.push(...statement.all(row));
      else statement.run(row);
    }
  }
  return returned;
});

parentPort?.on('message', (statements) => {
  try {
    parentPort?.postMessage({ result: commit.immediate(statements) });
  } catch (error) {
    parentPort?.postMessage({ failure: String(error) });
  }
});
