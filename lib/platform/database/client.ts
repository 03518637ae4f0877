import { Mutex } from 'async-mutex';
import { Prisma, PrismaClient } from './generated/client';
import { migrate } from './migrate';
import { threadedReader } from './reader';
import { SerializedSqlite } from './sqlite-adapter';

export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

export function openDatabase(databaseFile: string, mutex: Mutex = new Mutex()): Database {
  migrate(databaseFile);
  return new PrismaClient({
    adapter: new SerializedSqlite(databaseFile, mutex),
    // Transactions queue for the one connection, so a burst of them must be allowed to wait.
    transactionOptions: { maxWait: 60_000, timeout: 60_000 },
  });
}

/** Sees all that has been committed, and holds up no call however long it reads. */
export function openForLongReads(databaseFile: string): Database {
  return new PrismaClient({ adapter: threadedReader(databaseFile) });
}

/** A value for a nullable JSON column, which Prisma will not take as a plain null. */
export function jsonOrNull<Value>(value: Value | null | undefined): Value | typeof Prisma.DbNull {
  return value ?? Prisma.DbNull;
}

export function isUniqueViolation(error: unknown): boolean {
  return error instanceof Prisma.PrismaClientKnownRequestError && error.code === 'P2002';
}

export function isMissingRow(error: unknown): boolean {
  return error instanceof Prisma.PrismaClientKnownRequestError && ['P2003', 'P2025'].includes(error.code);
}
