import type { Prisma } from '@/lib/platform/database/generated/client';
import { fieldError } from '@/lib/platform/errors';
import type { Scope } from '../scope';
import { addDays, daysIn, DEFAULT_DAYS, lastDays, MAX_DAYS, today, type DayRange } from './days';
import type { Amounts, RangeInput, Usage, UsageFilters } from './schemas';

const SUMS = { reads: true, writes: true, credits: true } as const;

export function amountsOf(sums: Partial<Record<keyof typeof SUMS, number | null>> = {}): Amounts {
  const [reads, writes] = [sums.reads ?? 0, sums.writes ?? 0];
  return { calls: reads + writes, reads, writes, credits: sums.credits ?? 0 };
}

export function rangeOf({ to = today(), from = lastDays(DEFAULT_DAYS, to).from }: RangeInput): DayRange {
  if (from > to) throw fieldError('from', `The range starts on ${from}, which is after its end on ${to}.`);
  if (daysIn({ from, to }) > MAX_DAYS)
    throw fieldError('from', `A range has at most ${MAX_DAYS} days. Ask for a longer one in parts.`);
  return { from, to };
}

function totalsWhere(organizationId: string, filters: UsageFilters): Prisma.UsageTotalWhereInput {
  const { from, to } = rangeOf(filters);
  return { organizationId, day: { gte: from, lte: to }, toolId: filters.toolId, agentId: filters.agentId };
}

export async function usageByDay({ runtime, organizationId }: Scope, filters: UsageFilters): Promise<Usage> {
  const range = rangeOf(filters);
  const where = totalsWhere(organizationId, { ...filters, ...range });
  const groups = await runtime.longReads.usageTotal.groupBy({ by: 'day', where, _sum: SUMS });
  const sums = new Map(groups.map(({ day, _sum }) => [day, _sum]));
  const days = Array.from({ length: daysIn(range) }, (_, index) => addDays(range.from, index)).map((day) => ({
    day,
    ...amountsOf(sums.get(day)),
  }));
  const total = (of: keyof Amounts): number => days.reduce((sum, day) => sum + day[of], 0);
  return {
    ...range,
    ...amountsOf({ reads: total('reads'), writes: total('writes'), credits: total('credits') }),
    days,
  };
}
