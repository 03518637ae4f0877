import type { Mutex } from 'async-mutex';
import {
  FORGIVEN_SUFFIX,
  ledgerId,
  LOG_TABLES,
  type Charge,
  type LogGroup,
  type LogTable,
  type LogWriter,
} from '../log-writer';
import { openCommitter, type Statement } from './committer.mjs';
import { DatabaseThread } from './thread';

function storedForm(value: unknown): unknown {
  if (typeof value === 'string') return value.includes('\0') ? value.replaceAll('\0', '\uFFFD') : value;
  if (typeof value === 'boolean') return Number(value);
  // Prisma compares times as text, so they must be spelled exactly as its adapter spells them.
  return value instanceof Date ? `${value.toISOString().slice(0, -1)}+00:00` : value;
}

function upsert({ rows, name, columns, summed }: LogTable): (group: LogGroup) => Statement {
  const into = `INTO ${name} (${columns.join(', ')}) VALUES (${columns.map(() => '?').join(', ')})`;
  const sums = summed.map((column) => `${column} = ${column} + excluded.${column}`).join(', ');
  const sql = sums ? `INSERT ${into} ON CONFLICT DO UPDATE SET ${sums}` : `INSERT OR REPLACE ${into}`;
  return (group) => ({
    sql,
    rows: group[rows].map((row: Record<string, unknown>) => columns.map((column) => storedForm(row[column]))),
  });
}

const UPSERTS = LOG_TABLES.map(upsert);

const enter = (kind: string, amount: string): string => `
  INSERT INTO LedgerEntry (id, organizationId, kind, amount, createdAt)
  SELECT ?, organizationId, '${kind}', ${amount} AS entered, ? FROM CreditAccount
  WHERE organizationId = ? AND entered <> 0
  ON CONFLICT DO UPDATE SET amount = amount + excluded.amount, createdAt = excluded.createdAt`;
const ENTER_CHARGE = enter('usage', '-?');
const ENTER_SHORTFALL = enter('adjustment', 'max(? - balance, 0)');
const TAKE_CHARGE = 'UPDATE CreditAccount SET balance = max(balance - ?, 0) WHERE organizationId = ?';

function chargeStatements(charge: Charge): Statement[] {
  const { organizationId, credits } = charge;
  const entry = [credits, storedForm(new Date()), organizationId];
  return [
    { sql: ENTER_CHARGE, rows: [[ledgerId(charge), ...entry]] },
    { sql: ENTER_SHORTFALL, rows: [[ledgerId(charge) + FORGIVEN_SUFFIX, ...entry]] },
    { sql: TAKE_CHARGE, rows: [[credits, organizationId]] },
  ];
}

export class SqliteLogWriter implements LogWriter {
  readonly #thread: DatabaseThread<Statement[], void>;
  readonly #inPlace: ReturnType<typeof openCommitter>;
  readonly #mutex: Mutex;

  /** It shares the main connection's mutex, so that neither blocks its thread on the other's lock. */
  constructor(databaseFile: string, mutex: Mutex) {
    this.#thread = new DatabaseThread('writer', databaseFile, mutex);
    this.#inPlace = openCommitter(databaseFile);
    this.#mutex = mutex;
  }

  /** When no other call could be held up, it saves the way to the thread and back. */
  commit(group: LogGroup, isAlone: boolean): Promise<void> {
    const statements = [
      ...UPSERTS.map((statementOf) => statementOf(group)),
      ...group.charges.flatMap(chargeStatements),
    ].filter(({ rows }) => rows.length > 0);
    return isAlone
      ? this.#mutex.runExclusive(() => this.#inPlace.commit(statements))
      : this.#thread.ask(statements);
  }

  async close(): Promise<void> {
    await this.#thread.close();
    this.#inPlace.close();
  }
}
