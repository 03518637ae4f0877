import { Prisma, type PrismaClient } from './generated/client';

export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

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
