import type { Scope } from '../scope';
import { daysIn, lastDays, today } from '../usage/days';
import { getCredits } from './account';
import type { Outlook } from './schemas';

const PACE_DAYS = 7;
const LOW_DAYS = 7;

/** Recent calls are valued at today's prices, so a new price or a new enforcement shows at once. */
export async function creditOutlook({ runtime, organizationId }: Scope): Promise<Outlook> {
  const { enforced, balance, readPrice, writePrice } = await getCredits(runtime.db, organizationId);
  if (!enforced) return { level: 'enough', daysLeft: null };
  if (balance < Math.max(readPrice, writePrice)) return { level: 'exhausted', daysLeft: 0 };

  const to = today();
  const { _sum: used, _min: first } = await runtime.longReads.usageTotal.aggregate({
    where: { organizationId, day: { gte: lastDays(PACE_DAYS, to).from } },
    _sum: { reads: true, writes: true },
    _min: { day: true },
  });
  const cost = (used.reads ?? 0) * readPrice + (used.writes ?? 0) * writePrice;
  if (cost === 0 || !first.day) return { level: 'enough', daysLeft: null };
  const daysLeft = Math.floor((balance * daysIn({ from: first.day, to })) / cost);
  return { level: daysLeft < LOW_DAYS ? 'low' : 'enough', daysLeft };
}
