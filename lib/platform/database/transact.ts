import { Semaphore } from 'async-mutex';
import { isUniqueViolation, type Database, type Transaction } from './client';
import { isPostgres } from './dialect';
import { Prisma } from './generated/client';

/** What no one organization owns: accounts, who may enter where, and the operator's settings. */
export const INSTANCE = 'instance';

/**
 * What a transaction has to itself: `INSTANCE`, an organization, or one part of an organization, such as a
 * contact. Transactions on different parts run side by side, but never beside one on the whole.
 */
export type Lock = readonly [whole: string, part?: string];
type Queue = { turns: Semaphore; users: number };
type Work<Result> = (tx: Transaction) => Promise<Result>;

/** Of one process. The rest wait without a connection, so that one busy organization cannot empty the pool. */
const CONNECTIONS_PER_WHOLE = 3;
const ATTEMPTS = 3;

const queues = new WeakMap<Database, Map<string, Queue>>();
const failedCommits = new WeakSet<object>();

/** Whether `transact` failed only at its commit, whose answer may be all that was lost. */
export const mayHaveCommitted = (error: unknown): boolean =>
  error instanceof Error && failedCommits.has(error);

/**
 * Runs `work` as if no other transaction under this lock ran at the same time, on any replica, so that it may
 * write on the strength of what it read. SQLite runs one at a time anyway. `work` may be run again.
 */
export function transact<Result>(db: Database, lock: Lock, work: Work<Result>): Promise<Result> {
  return isPostgres(db) ? inTurn(db, lock, () => attempt(db, lock, work, ATTEMPTS)) : db.$transaction(work);
}

async function inTurn<Result>(
  db: Database,
  [whole, part]: Lock,
  run: () => Promise<Result>,
): Promise<Result> {
  const byWhole = queues.get(db) ?? new Map<string, Queue>();
  const queue = byWhole.get(whole) ?? { turns: new Semaphore(CONNECTIONS_PER_WHOLE), users: 0 };
  queues.set(db, byWhole.set(whole, queue));
  queue.users++;
  try {
    return await queue.turns.runExclusive(run, part ? 1 : CONNECTIONS_PER_WHOLE);
  } finally {
    if (--queue.users === 0) byWhole.delete(whole);
  }
}

async function attempt<Result>(db: Database, lock: Lock, work: Work<Result>, left: number): Promise<Result> {
  let isCommitting = false;
  try {
    return await db.$transaction(async (tx) => {
      await take(tx, lock);
      const result = await work(tx);
      isCommitting = true;
      return result;
    });
  } catch (error) {
    if (isCommitting && error instanceof Error) failedCommits.add(error);
    // It met a writer under another lock or none. The next attempt sees what that one wrote.
    if (left > 1 && (isDeadlock(error) || isUniqueViolation(error))) return attempt(db, lock, work, left - 1);
    throw error;
  }
}

function take(tx: Transaction, [whole, part]: Lock): Promise<unknown> {
  const key = (name: string): Prisma.Sql => Prisma.sql`hashtextextended(${`patchbay ${name}`}, 0)`;
  return part
    ? tx.$executeRaw`SELECT pg_advisory_xact_lock_shared(${key(whole)}), pg_advisory_xact_lock(${key(`${whole} ${part}`)})`
    : tx.$executeRaw`SELECT pg_advisory_xact_lock(${key(whole)})`;
}

function isDeadlock(error: unknown): boolean {
  return error instanceof Prisma.PrismaClientKnownRequestError && error.code === 'P2034';
}
