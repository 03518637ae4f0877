import { LATENCY_BOUNDS } from '@/lib/calls/rules/latency';
import type { ExecutionStatus, Prisma } from '@/lib/platform/database/generated/client';
import type { Scope } from '../scope';
import { percentile } from './percentile';
import type { Activity, Figures, Period } from './schemas';

const HOUR_MS = 60 * 60_000;
const PERIODS: Record<Period, { stepHours: number; length: number }> = {
  '24h': { stepHours: 1, length: 24 },
  '7d': { stepHours: 6, length: 28 },
  '30d': { stepHours: 24, length: 30 },
};

interface Total {
  status: ExecutionStatus;
  withinMs: number;
  calls: number;
}

const hourAt = (time: number): string => new Date(time).toISOString().slice(0, 13);

function figuresOf(totals: Total[]): Figures {
  const count = (isCounted: (total: Total) => boolean): number =>
    totals.reduce((sum, total) => sum + (isCounted(total) ? total.calls : 0), 0);
  const buckets = LATENCY_BOUNDS.map((within, index) => ({
    above: LATENCY_BOUNDS[index - 1] ?? 0,
    within,
    // A refusal is instant, and would flatter the servers.
    count: count(({ status, withinMs }) => withinMs === within && status !== 'refused'),
  }));
  return {
    calls: count(() => true),
    toolErrors: count(({ status }) => status === 'tool_error'),
    failed: count(({ status }) => status === 'failed' || status === 'unknown'),
    refused: count(({ status }) => status === 'refused'),
    medianMs: percentile(buckets, 0.5),
    p95Ms: percentile(buckets, 0.95),
  };
}

const during = (organizationId: string, start: number, end: number): Prisma.CallTotalWhereInput => ({
  organizationId,
  hour: { gte: hourAt(start), lt: hourAt(end) },
});

/** A step longer than an hour gets a query of its own, so that its hours are added up on the reader's thread. */
async function totalsByStep(
  { runtime: { longReads: db }, organizationId }: Scope,
  starts: number[],
  stepMs: number,
): Promise<Total[][]> {
  if (stepMs === HOUR_MS) {
    const where = during(organizationId, Math.min(...starts), Math.max(...starts) + stepMs);
    const rows = await db.callTotal.findMany({ where, omit: { organizationId: true } });
    return starts.map(hourAt).map((hour) => rows.filter((row) => row.hour === hour));
  }
  return Promise.all(
    starts.map(async (start) => {
      const where = during(organizationId, start, start + stepMs);
      const groups = await db.callTotal.groupBy({ by: ['status', 'withinMs'], where, _sum: { calls: true } });
      return groups.map(({ _sum, ...group }) => ({ ...group, calls: _sum.calls ?? 0 }));
    }),
  );
}

export async function getActivity(scope: Scope, period: Period): Promise<Activity> {
  const { stepHours, length } = PERIODS[period];
  const stepMs = stepHours * HOUR_MS;
  const first = (Math.floor(Date.now() / stepMs) - length + 1) * stepMs;
  const starts = Array.from({ length }, (_, index) => first + index * stepMs);
  const totals = await totalsByStep(scope, starts, stepMs);
  return {
    ...figuresOf(totals.flat()),
    stepHours,
    steps: starts.map((start, index) => ({
      start: new Date(start).toISOString(),
      ...figuresOf(totals[index] ?? []),
    })),
  };
}
