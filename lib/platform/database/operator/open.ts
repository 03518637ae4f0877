import { statSync } from 'node:fs';
import { dataFiles } from '../../data-directory';
import type { Settings } from '../../settings';
import { StartError } from '../../start-error';
import { fromNewerRelease } from '../migrations';
import { connectPostgres } from './postgres';
import { isKnownMigration } from './schema';
import { connectSqlite } from './sqlite';
import type { Connection } from './types';

export interface Installed extends Connection {
  /** The last one applied. */
  migration: string;
  keyId: string;
}

function noData(name: string): StartError {
  return new StartError(
    `${name} holds no Patchbay data. Give this command the same PATCHBAY_DATA_DIR or DATABASE_URL as the server.`,
  );
}

async function connect(
  { DATABASE_URL, PATCHBAY_DATA_DIR }: Settings,
  purpose: 'read' | 'write',
): Promise<Connection> {
  if (DATABASE_URL) return connectPostgres(DATABASE_URL, purpose);
  const { database } = dataFiles(PATCHBAY_DATA_DIR);
  // Unlike `existsSync`, it reports a directory that may not be read.
  if (!statSync(database, { throwIfNoEntry: false })) throw noData(database);
  return connectSqlite(database);
}

/** The database of an installation, as it is: nothing is made or migrated. */
export async function openInstalled(settings: Settings, purpose: 'read' | 'write'): Promise<Installed> {
  const connection = await connect(settings, purpose);
  try {
    if (!(await connection.tableNames()).includes('InstanceValue')) throw noData(connection.name);
    const [found] = await connection.query<{ keyId: string; migration: string }>(
      `SELECT value AS "keyId", (SELECT max(name) FROM _migrations) AS migration FROM "InstanceValue" WHERE key = 'keyId'`,
    );
    if (!found) throw noData(connection.name);
    if (!isKnownMigration(found.migration)) throw fromNewerRelease(connection.name, found.migration);
    return { ...connection, ...found };
  } catch (error) {
    await connection.close();
    throw error;
  }
}
