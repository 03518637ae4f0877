import type { Database } from '../client';

export interface Column {
  name: string;
  /** As SQLite's migrations spell it. */
  type: 'TEXT' | 'INTEGER' | 'REAL' | 'BOOLEAN' | 'DATETIME' | 'JSONB';
}

export interface Table {
  name: string;
  columns: Column[];
  /** The columns of the primary key. */
  key: string[];
}

/**
 * Rows of one table, the same from either database. Each line is a JSON array of one row's values, with booleans as
 * 0 or 1, times as `2030-01-31T09:00:00.000+00:00`, and JSON as its text.
 */
export type Lines = Buffer;

export const BATCH_BYTES = 1024 * 1024;

/** One transaction on one connection, with none of the time limits that a server's have. */
export interface Connection {
  /** How a message calls the database. */
  name: string;
  /** For SQL that both databases understand, with `?` for each value. */
  query: <Row>(sql: string, values?: unknown[]) => Promise<Row[]>;
  /** With PostgreSQL, a client inside this transaction, for the uploads that the database holds. */
  db: Database | undefined;
  tableNames: () => Promise<string[]>;
  /** In batches of about BATCH_BYTES. */
  read: (table: Table) => Iterable<Lines> | AsyncIterable<Lines>;
  commit: () => Promise<void>;
  /** Undoes what was not committed. */
  close: () => Promise<void>;
}

/** A database that is being filled. Until `commit`, nobody else sees any of it. */
export interface Load extends Pick<Connection, 'query' | 'db' | 'commit' | 'close'> {
  insert: (table: Table, lines: Lines) => Promise<void>;
  /** After the last row: builds the indexes, checks the foreign keys, and applies the later migrations. */
  finish: () => Promise<void>;
}
