import { LATENCY_BOUNDS } from '@/lib/calls/rules/latency';
import type { ExecutionStatus } from '@/lib/platform/database/generated/client';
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

export async function getActivity({ runtime, organizationId }: Scope, period: Period): Promise<Activity> {
  const { stepHours, length } = PERIODS[period];
  const stepMs = stepHours * HOUR_MS;
  const first = (Math.floor(Date.now() / stepMs) - length + 1) * stepMs;
  // A query for each step lets the reader's thread add up the hours, where one for all would send every row here.
  const steps = await Promise.all(
    Array.from({ length }, async (_, index) => {
      const start = first + index * stepMs;
      const groups = await runtime.longReads.callTotal.groupBy({
        by: ['status', 'withinMs'],
        where: { organizationId, hour: { gte: hourAt(start), lt: hourAt(start + stepMs) } },
        _sum: { calls: true },
      });
      return { start, totals: groups.map(({ _sum, ...group }) => ({ ...group, calls: _sum.calls ?? 0 })) };
    }),
  );
  return {
    ...figuresOf(steps.flatMap(({ totals }) => totals)),
    stepHours,
    steps: steps.map(({ start, totals }) => ({ start: new Date(start).toISOString(), ...figuresOf(totals) })),
  };
}
