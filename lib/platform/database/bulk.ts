import type { Database } from './client';
import { Prisma, type Execution } from './generated/client';

const COLUMNS = Object.values(Prisma.ExecutionScalarFieldEnum);
const UPSERT_EXECUTIONS = `
  INSERT OR REPLACE INTO Execution (${COLUMNS.join(', ')})
  SELECT ${COLUMNS.map((_, index) => `value ->> ${index}`).join(', ')} FROM jsonb_each(?)`;

/** One statement for a whole group of rows: a tenth of the cost of `createMany`, on the hottest path. */
export async function upsertExecutions(db: Database, rows: Execution[]): Promise<void> {
  const values = rows.map((row) => COLUMNS.map((column) => storedForm(row[column])));
  await db.$executeRawUnsafe(UPSERT_EXECUTIONS, JSON.stringify(values));
}

function storedForm(value: Execution[keyof Execution]): unknown {
  // Prisma compares times as text, so they must be spelled exactly as its adapter spells them.
  if (value instanceof Date) return value.toISOString().replace('Z', '+00:00');
  return typeof value === 'string' ? value.toWellFormed().replaceAll('\0', '\uFFFD') : value;
}
