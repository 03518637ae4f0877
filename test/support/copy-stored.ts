import { cpSync } from 'node:fs';
import { migrate } from '@/lib/platform/database/postgres/migrate';
import { IS_POSTGRES, queryPostgres } from './database';
import { postgresRows, urlFor } from './stored';

/** Gives another data directory the data of one as it is stored now, while Patchbay runs. */
export async function copyStored(from: string, to: string) {
  cpSync(from, to, { recursive: true });
  if (!IS_POSTGRES) return;
  const tables = await postgresRows(from);
  const url = await urlFor(to);
  await migrate(url);
  // In this role no foreign key is checked, so the tables may come in any order.
  const unchecked = `${url}?options=-c%20session_replication_role%3Dreplica`;
  for (const [name, rows] of tables) {
    // The tables of the schema are the ones with a capital, and so in quotes.
    if (!name.startsWith('"') || rows.length === 0) continue;
    const insert = `INSERT INTO ${name} SELECT (unnest($1::text[])::${name}).* ON CONFLICT DO NOTHING`;
    await queryPostgres(unchecked, insert, [rows]);
  }
}
