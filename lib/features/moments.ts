import { z } from 'zod';

export const DAY_MS = 24 * 60 * 60_000;

const momentSchema = z
  .string()
  .trim()
  .pipe(
    z.union([z.iso.datetime({ offset: true }), z.iso.date()], {
      error: 'Give a date such as 2026-03-01, or a time with its zone such as 2026-03-01T09:00:00Z.',
    }),
  );

/** The filters of a list by time. */
export const spanFields = {
  from: momentSchema.optional().describe('Inclusive. A date is the start of that day in UTC.'),
  to: momentSchema.optional().describe('Inclusive. A date is the end of that day in UTC.'),
};

/** Both databases store and compare the years from 1 to 9999, and no others. */
const [FIRST, LAST] = [Date.parse('0001-01-01T00:00:00Z'), Date.parse('9999-12-31T23:59:59.999Z')];
const storable = (moment: string): Date => new Date(Math.min(Math.max(Date.parse(moment), FIRST), LAST));

/** A `where` for a column of times. */
export function between({ from, to }: { from?: string; to?: string }): { gte?: Date; lte?: Date } {
  return {
    gte: from ? storable(from) : undefined,
    lte: to ? storable(to.includes('T') ? to : `${to}T23:59:59.999Z`) : undefined,
  };
}
