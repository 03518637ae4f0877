import { chmodSync, closeSync, mkdirSync, openSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { messageOf } from './errors';
import type { Settings } from './settings';
import { StartError } from './start-error';

const FILE_PREFIX = 'patchbay.';

export interface DataFiles {
  database: string;
  secret: string;
  lock: string;
}

export function dataFiles(directory: string): DataFiles {
  const file = (extension: string): string => join(directory, FILE_PREFIX + extension);
  return { database: file('db'), secret: file('key'), lock: file('lock') };
}

/** With PostgreSQL the directory holds only uploads. */
export function prepareDataDirectory({
  PATCHBAY_DATA_DIR: directory,
  DATABASE_URL,
}: Pick<Settings, 'PATCHBAY_DATA_DIR' | 'DATABASE_URL'>): DataFiles {
  const files = dataFiles(directory);
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    // A directory that also holds other things, such as a home directory, keeps its mode.
    if (readdirSync(directory).every((name) => name.startsWith(FILE_PREFIX))) chmodSync(directory, 0o700);
    // SQLite gives its journal files the mode of the database file.
    if (!DATABASE_URL) closeSync(openSync(files.database, 'a', 0o600));
  } catch (error) {
    throw new StartError(`PATCHBAY_DATA_DIR (${directory}) cannot be used: ${messageOf(error)}`);
  }
  return files;
}

/** Made when first needed. Side by side, so that a file moves from one to the other by a rename. */
export function fileDirectories(directory: string): { incoming: string; stored: string } {
  return {
    incoming: join(directory, `${FILE_PREFIX}incoming`),
    stored: join(directory, `${FILE_PREFIX}files`),
  };
}

/** Takes SQLite's file lock, which the system releases even after `kill -9`. Answers the way to let go. */
export function lockDataDirectory(files: DataFiles): () => void {
  const lock = new Sqlite(files.lock, { timeout: 0 });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if (!(error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY')) throw error;
    throw new StartError(
      `Another Patchbay is already using ${files.database}. Stop it, or set another PATCHBAY_DATA_DIR.`,
    );
  }
  return () => void lock.close();
}
