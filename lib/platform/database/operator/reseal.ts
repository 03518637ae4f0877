import { newId } from '../../ids';
import type { Keyring } from '../../keyring';
import type { Installed } from './open';
import { COORDINATION_TABLES, quoted, tablesAt } from './schema';
import type { Table } from './types';

const BATCH_ROWS = 200;
/** A session's cookie is signed with the old key. */
const EMPTIED = [...COORDINATION_TABLES, 'Session'];

interface Keys {
  from: Keyring;
  to: Keyring;
}

/** A value is bound to its column's name, and to its row's primary key joined by slashes. */
async function resealColumn(
  { query }: Installed,
  table: Table,
  column: string,
  { from, to }: Keys,
): Promise<number> {
  const [name, sealed, key] = [quoted(table.name), quoted(column), table.key.map(quoted).join(', ')];
  const slots = table.key.map(() => '?').join(', ');
  const givenKey = table.key.map((_, index) => `given.column${index + 2}`).join(', ');
  const keyOf = (row: Record<string, string>): string[] => table.key.map((part) => row[part] ?? '');

  function resealed(row: Record<string, string>): string {
    const place = { rowId: keyOf(row).join('/'), column };
    try {
      return to.seal(from.open(row[column] ?? '', place), place);
    } catch (cause) {
      throw new Error(`${column} of the ${table.name} ${place.rowId} does not open with the present secret`, {
        cause,
      });
    }
  }

  let after: string[] = [];
  for (let count = 0; ;) {
    const rows = await query<Record<string, string>>(
      `SELECT ${key}, ${sealed} FROM ${name} WHERE ${sealed} <> '' ${count ? `AND (${key}) > (${slots})` : ''}
       ORDER BY ${key} LIMIT ${BATCH_ROWS}`,
      after,
    );
    const last = rows.at(-1);
    if (!last) return count;
    await query(
      `UPDATE ${name} SET ${sealed} = given.column1
       FROM (VALUES ${rows.map(() => `(?, ${slots})`).join(', ')}) AS given WHERE (${key}) = (${givenKey})`,
      rows.flatMap((row) => [resealed(row), ...keyOf(row)]),
    );
    count += rows.length;
    after = keyOf(last);
  }
}

/** Tells each organization why all its members were signed out. */
async function recordRotation({ query }: Installed): Promise<void> {
  for (const { id } of await query<{ id: string }>('SELECT id FROM "Organization"')) {
    await query(
      `INSERT INTO "AuditEvent" (id, "organizationId", "targetId", "createdAt", action, "actorId", "actorName")
       VALUES (?, ?, ?, ?, 'secret.rotated', 'command', 'patchbay rotate-key')`,
      [newId('audit'), id, id, new Date().toISOString().replace('Z', '+00:00')],
    );
  }
}

/** Moves the database to another key, without committing. Columns are found by their name. Answers how many values it sealed. */
export async function reseal(database: Installed, keys: Keys): Promise<number> {
  for (const name of await database.tableNames())
    if (EMPTIED.includes(name)) await database.query(`DELETE FROM ${quoted(name)}`);
  let count = 0;
  for (const table of tablesAt(database.migration)) {
    for (const { name } of table.columns)
      if (name.startsWith('sealed')) count += await resealColumn(database, table, name, keys);
  }
  await database.query(`UPDATE "InstanceValue" SET value = ? WHERE key = 'keyId'`, [keys.to.keyId]);
  await recordRotation(database);
  return count;
}
