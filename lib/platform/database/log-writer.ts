import type { Mutex } from 'async-mutex';
import { openCommitter, type Statement } from './committer.mjs';
import {
  Prisma,
  type CallTotal,
  type ContactUsageTotal,
  type Execution,
  type UsageTotal,
} from './generated/client';
import { DatabaseThread } from './thread';

/** What the calls of one day have taken from one organization's balance. */
export interface Charge {
  organizationId: string;
  day: string;
  credits: number;
}

/** All that one transaction writes. The totals are added to what is there. */
export interface LogGroup {
  executions: Execution[];
  usage: UsageTotal[];
  contactUsage: ContactUsageTotal[];
  calls: CallTotal[];
  charges: Charge[];
}

export interface Balance {
  organizationId: string;
  balance: number;
}

function storedForm(value: unknown): unknown {
  if (typeof value === 'string') return value.includes('\0') ? value.replaceAll('\0', '\uFFFD') : value;
  if (typeof value === 'boolean') return Number(value);
  // Prisma compares times as text, so they must be spelled exactly as its adapter spells them.
  return value instanceof Date ? `${value.toISOString().slice(0, -1)}+00:00` : value;
}

function upsert<Column extends string>(
  table: string,
  fields: Record<string, Column>,
  summed: NoInfer<Column>[] = [],
): (rows: Record<Column, unknown>[]) => Statement {
  const columns = Object.values(fields);
  const into = `INTO ${table} (${columns.join(', ')}) VALUES (${columns.map(() => '?').join(', ')})`;
  const sums = summed.map((column) => `${column} = ${column} + excluded.${column}`).join(', ');
  const sql = sums ? `INSERT ${into} ON CONFLICT DO UPDATE SET ${sums}` : `INSERT OR REPLACE ${into}`;
  return (rows) => ({ sql, rows: rows.map((row) => columns.map((column) => storedForm(row[column]))) });
}

const USAGE = ['reads', 'writes', 'credits'] as const;
const executions = upsert('Execution', Prisma.ExecutionScalarFieldEnum);
const usage = upsert('UsageTotal', Prisma.UsageTotalScalarFieldEnum, [...USAGE]);
const contactUsage = upsert('ContactUsageTotal', Prisma.ContactUsageTotalScalarFieldEnum, [...USAGE]);
const calls = upsert('CallTotal', Prisma.CallTotalScalarFieldEnum, ['calls']);

const enter = (kind: string, amount: string): string => `
  INSERT INTO LedgerEntry (id, organizationId, kind, amount, createdAt)
  SELECT ?, organizationId, '${kind}', ${amount} AS entered, ? FROM CreditAccount
  WHERE organizationId = ? AND entered <> 0
  ON CONFLICT DO UPDATE SET amount = amount + excluded.amount, createdAt = excluded.createdAt`;
const ENTER_CHARGE = enter('usage', '-?');
// The operator may have lowered the balance under a running call. What it then cannot pay is forgiven.
const ENTER_SHORTFALL = enter('adjustment', 'max(? - balance, 0)');
const TAKE_CHARGE = `
  UPDATE CreditAccount SET balance = max(balance - ?, 0) WHERE organizationId = ?
  RETURNING organizationId, balance`;

function charge({ organizationId, day, credits }: Charge): Statement[] {
  const id = `ledger_${organizationId}_${day}`;
  const entry = [credits, storedForm(new Date()), organizationId];
  return [
    { sql: ENTER_CHARGE, rows: [[id, ...entry]] },
    { sql: ENTER_SHORTFALL, rows: [[`${id}_forgiven`, ...entry]] },
    { sql: TAKE_CHARGE, rows: [[credits, organizationId]] },
  ];
}

/** The one place with SQL on the path of a call: Prisma would cost more than all the rest of it. */
export class LogWriter {
  readonly #thread: DatabaseThread<Statement[], Balance[]>;
  readonly #inPlace: ReturnType<typeof openCommitter>;
  readonly #mutex: Mutex;

  /** It shares the main connection's mutex, so that neither blocks its thread on the other's lock. */
  constructor(databaseFile: string, mutex: Mutex) {
    this.#thread = new DatabaseThread('writer', databaseFile, mutex);
    this.#inPlace = openCommitter(databaseFile);
    this.#mutex = mutex;
  }

  /** Resolves once the group is on disk, with the balance after each charge. When no other call could be held up, it saves the way to the thread and back. */
  commit(group: LogGroup, isAlone: boolean): Promise<Balance[]> {
    const statements = [
      executions(group.executions),
      usage(group.usage),
      contactUsage(group.contactUsage),
      calls(group.calls),
      ...group.charges.flatMap(charge),
    ].filter(({ rows }) => rows.length > 0);
    return isAlone
      ? this.#mutex.runExclusive(() => this.#inPlace.commit(statements) as Balance[])
      : this.#thread.ask(statements);
  }

  async close(): Promise<void> {
    await this.#thread.close();
    this.#inPlace.close();
  }
}
