import type { Database } from './client';

const postgresClients = new WeakSet<Database>();

/** Both databases have one type of client, so whoever opens one on PostgreSQL says so. */
export function onPostgres(db: Database): Database {
  postgresClients.add(db);
  return db;
}

export function isPostgres(db: Database): boolean {
  return postgresClients.has(db);
}
