import type { Execution } from '@/lib/platform/database/generated/client';
import type { Charge, LogGroup } from '@/lib/platform/database/log-writer';
import { latencyBucket } from './rules/latency';

type Totals = Omit<LogGroup, 'executions'>;

const HOUR_MS = 3_600_000;

function entryIn<Entry>(entries: Map<string, Entry>, key: string, blank: Entry): Entry {
  const known = entries.get(key);
  if (known) return known;
  entries.set(key, blank);
  return blank;
}

/** What these ended calls add to the totals, which outlive the log and keep charts quick. */
export function totalsOf(ended: readonly Execution[]): Totals {
  const usage = new Map<string, Totals['usage'][number]>();
  const contactUsage = new Map<string, Totals['contactUsage'][number]>();
  const calls = new Map<string, Totals['calls'][number]>();
  const charges = new Map<string, Charge>();
  const hours = new Map<number, string>();

  for (const row of ended) {
    const { organizationId, toolId, contactId, status, credits, createdAt } = row;
    const hourNumber = Math.floor(createdAt.getTime() / HOUR_MS);
    const hour = hours.get(hourNumber) ?? createdAt.toISOString().slice(0, 13);
    hours.set(hourNumber, hour);
    const withinMs = latencyBucket(row.durationMs);
    entryIn(calls, `${organizationId} ${hour} ${status} ${withinMs}`, {
      organizationId,
      hour,
      status,
      withinMs,
      calls: 0,
    }).calls++;
    if (status !== 'ok') continue;

    const day = hour.slice(0, 10);
    const agentId = row.agentId ?? '';
    const blank = {
      organizationId,
      day,
      toolId,
      agentId,
      contactId: contactId ?? '',
      reads: 0,
      writes: 0,
      credits: 0,
    };
    const counted: { reads: number; writes: number; credits: number }[] = [
      entryIn(usage, `${day} ${toolId} ${agentId}`, blank),
    ];
    if (contactId) counted.push(entryIn(contactUsage, `${day} ${contactId}`, { ...blank }));
    for (const total of counted) {
      total[row.category === 'read' ? 'reads' : 'writes']++;
      total.credits += credits;
    }
    if (credits > 0)
      entryIn(charges, `${organizationId} ${day}`, { organizationId, day, credits: 0 }).credits += credits;
  }
  return {
    usage: [...usage.values()],
    contactUsage: [...contactUsage.values()],
    calls: [...calls.values()],
    charges: [...charges.values()],
  };
}
