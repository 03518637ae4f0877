// A group is one statement, and so one round trip and one transaction. Replicas lock the rows that they share
// in one order.
import { DatabaseError, type Pool, type QueryConfig } from 'pg';
import {
  FORGIVEN_SUFFIX,
  ledgerId,
  LOG_TABLES,
  type LogGroup,
  type LogTable,
  type LogWriter,
} from '../log-writer';
import { storableText } from '../text';

const DEADLOCK = '40P01';
const quoted = (column: string): string => `"${column}"`;

function upsert({ rows, name, columns, summed }: LogTable, index: number): string {
  const isTotal = summed.length > 0;
  const key = (isTotal ? columns.filter((column) => !summed.includes(column)) : ['id']).map(quoted);
  const changes = (isTotal ? summed : columns.filter((column) => column !== 'id'))
    .map(quoted)
    .map((column) => `${column} = ${isTotal ? `stored.${column} + ` : ''}excluded.${column}`);
  return `${quoted(rows)} AS (
    INSERT INTO "${name}" AS stored SELECT * FROM jsonb_populate_recordset(NULL::"${name}", $${index + 1})
    ${isTotal ? `ORDER BY ${key.join()}` : ''}
    ON CONFLICT (${key.join()}) DO UPDATE SET ${changes.join()})`;
}

const UPSERTS = LOG_TABLES.map(upsert).join();
const CHARGES = `
  charge AS (
    SELECT * FROM jsonb_to_recordset($${LOG_TABLES.length + 1}) AS c(id text, "organizationId" text, credits bigint)),
  account AS (
    SELECT "organizationId", balance, owed, id FROM "CreditAccount"
    JOIN (SELECT "organizationId", sum(credits) AS owed, max(id) AS id FROM charge GROUP BY 1) AS due
    USING ("organizationId") ORDER BY 1 FOR NO KEY UPDATE OF "CreditAccount"),
  taken AS (
    UPDATE "CreditAccount" stored SET balance = greatest(stored.balance - owed, 0) FROM account
    WHERE stored."organizationId" = account."organizationId"),
  unheld AS (
    UPDATE "CreditHold" stored SET credits = greatest(credits - owed, 0) FROM account
    WHERE stored."organizationId" = account."organizationId" AND "replicaId" = $${LOG_TABLES.length + 2}),
  entered AS (
    INSERT INTO "LedgerEntry" AS stored (id, "organizationId", kind, amount, "createdAt")
    SELECT *, now() AT TIME ZONE 'UTC' FROM (
      SELECT charge.id, "organizationId", 'usage', -credits FROM charge JOIN account USING ("organizationId")
      UNION ALL
      SELECT id || '${FORGIVEN_SUFFIX}', "organizationId", 'adjustment', owed - balance FROM account
      WHERE owed > balance) AS entries
    ON CONFLICT (id) DO UPDATE SET amount = stored.amount + excluded.amount, "createdAt" = excluded."createdAt")`;

/** Both are escapes that `JSON.stringify` may write, and PostgreSQL refuses. */
const UNSTORABLE = /\\u(?:0000|d[89a-f])/;

function storableJson(rows: unknown[]): string {
  const json = JSON.stringify(rows);
  if (!UNSTORABLE.test(json)) return json;
  return JSON.stringify(rows, (_key, value: unknown) =>
    typeof value === 'string' ? storableText(value) : value,
  );
}

function queryOf(group: LogGroup, replicaId: string): QueryConfig {
  // One statement may write a row only once.
  const executions = [...new Map(group.executions.map((row) => [row.id, row])).values()];
  const values = LOG_TABLES.map(({ rows }) => storableJson({ ...group, executions }[rows]));
  if (group.charges.length === 0) return { name: 'log', text: `WITH ${UPSERTS} SELECT`, values };
  const charges = JSON.stringify(group.charges.map((charge) => ({ ...charge, id: ledgerId(charge) })));
  return {
    name: 'log and charge',
    text: `WITH ${UPSERTS}, ${CHARGES} SELECT`,
    values: [...values, charges, replicaId],
  };
}

export function postgresLogWriter(pool: Pool, replicaId: string): LogWriter {
  async function commit(group: LogGroup): Promise<void> {
    try {
      await pool.query(queryOf(group, replicaId));
    } catch (error) {
      // Deleting an organization takes its rows in another order. The loser of a deadlock has written nothing.
      if (!(error instanceof DatabaseError && error.code === DEADLOCK)) throw error;
      await commit(group);
    }
  }
  return { commit };
}
