import type { Pool } from 'pg';
import { dataFiles } from '../data-directory';
import type { Settings } from '../settings';
import type { Database } from './client';
import type { CreditPool } from './credit-pool';
import type { LogWriter } from './log-writer';
import { openSqlite } from './sqlite/open';

export interface Postgres {
  url: string;
  /** The connections of `db`. */
  pool: Pool;
  /** Names this process among the replicas. It is new at each start. */
  replicaId: string;
}

export interface Store {
  db: Database;
  /** Sees all that has been committed, and holds up no call however long it reads. */
  longReads: Database;
  logWriter: LogWriter;
  credits: CreditPool;
  /** Null with SQLite, which one process has to itself. */
  postgres: Postgres | null;
  /** PostgreSQL's, by their purpose. */
  pools?: Record<string, Pool>;
  close: () => Promise<void>;
}

/** The database that the settings name, migrated. */
export async function openStore(
  settings: Pick<
    Settings,
    'DATABASE_URL' | 'PATCHBAY_DATA_DIR' | 'PATCHBAY_DATABASE_CONNECTIONS' | 'PATCHBAY_SECRET'
  >,
): Promise<Store> {
  if (!settings.DATABASE_URL) return openSqlite(dataFiles(settings.PATCHBAY_DATA_DIR).database);
  const { openPostgres } = await import('./postgres/open');
  return openPostgres(
    settings.DATABASE_URL,
    settings.PATCHBAY_DATABASE_CONNECTIONS,
    settings.PATCHBAY_SECRET,
  );
}
