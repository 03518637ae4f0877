import { applyMigrations } from '../postgres/migrate';
import type { PostgresConnection } from './postgres';
import { quoted } from './schema';
import type { Column, Lines, Load, Table } from './types';

const CASTS: Record<Column['type'], string> = {
  TEXT: 'text',
  INTEGER: 'bigint',
  REAL: 'float8',
  BOOLEAN: 'boolean',
  DATETIME: 'timestamp',
  JSONB: 'json',
};

/** How to take away and bring back each foreign key, and each index but the primary keys'. */
const DEFERRED = `
  SELECT 1 AS step, format('DROP INDEX %s', indexrelid::regclass) AS remove, pg_get_indexdef(indexrelid) AS add
  FROM pg_index WHERE indrelid = ANY($1::regclass[])
    AND indexrelid NOT IN (SELECT conindid FROM pg_constraint WHERE contype <> 'f')
  UNION ALL
  SELECT 2, format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
    format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid))
  FROM pg_constraint WHERE conrelid = ANY($1::regclass[]) AND contype = 'f'
  ORDER BY step`;

/** SQLite stores NUL, and PostgreSQL does not. Escapes are taken in pairs, so `\\u0000` stays. */
function asArray(lines: Lines): string {
  const json = `[${lines.toString().trimEnd().replaceAll('\n', ',')}]`;
  return json.includes('\\u0000')
    ? json.replace(/\\(?:u0000|\\)/g, (found) => (found.length > 2 ? '\uFFFD' : found))
    : json;
}

function insertion({ name, columns }: Table): string {
  const values = columns.map(({ type }, index) => `(line ->> ${index})::${CASTS[type]}`);
  return `INSERT INTO ${quoted(name)} (${columns.map((column) => quoted(column.name)).join(', ')})
    SELECT ${values.join(', ')} FROM jsonb_array_elements($1) AS line`;
}

/** All in the connection's one transaction. `unused` are the empty tables that a first start has made. */
export async function loadPostgres(
  connection: PostgresConnection,
  migration: string,
  unused: string[],
): Promise<Load> {
  const { client } = connection;
  if (unused.length > 0) await client.query(`DROP TABLE ${unused.map(quoted).join(', ')}`);
  const others = await connection.tableNames();
  await applyMigrations(client, migration);
  const tables = (await connection.tableNames()).filter((name) => !others.includes(name)).map(quoted);

  // Sorting once at the end is quicker than keeping each index in order.
  const { rows: deferred } = await client.query<{ remove: string; add: string }>(DEFERRED, [tables]);
  for (const { remove } of deferred.toReversed()) await client.query(remove);

  let inserting: Promise<unknown> = Promise.resolve();
  return {
    ...connection,
    async insert(table, lines) {
      // Each batch is made ready while PostgreSQL takes the one before, whose failure is reported here.
      const json = asArray(lines);
      await inserting;
      inserting = client.query(insertion(table), [json]);
      inserting.catch(() => {});
    },
    async finish() {
      await inserting;
      for (const { add } of deferred) await client.query(add);
      // Without statistics, the first minutes would be served by bad plans.
      await client.query(`ANALYZE ${tables.join(', ')}`);
      await applyMigrations(client);
    },
  };
}
