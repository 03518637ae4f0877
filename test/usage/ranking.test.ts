import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDays } from '@/lib/features/usage/days';
import { sharedInstance } from '../support/suite';

const instance = sharedInstance();
const FIRST_DAY = '2030-01-01';
const dayNumber = fc.nat(120);

test('short and long ranges rank tools, agents and contacts as adding up every total would', async () => {
  const { id: ours } = (await instance.api.get('/organization')).body;
  const amount = fc.nat(3);
  const drawn = fc.record({ day: dayNumber, reads: amount, writes: amount, credits: amount });
  const totals = fc.sample(drawn, { numRuns: 120, seed: 1, unbiased: true }).map((total, index) => ({
    sums: {
      ...total,
      organizationId: index % 7 ? ours : 'org_other',
      // Apart for each contact, whose totals are one a day.
      day: addDays(FIRST_DAY, total.day - (total.day % 4) + Math.floor(index / 30)),
    },
    contacts: `contact_${index % 30}`,
    tools: `tool_${index % 10}`,
    agents: `agent_${index % 3}`,
  }));
  const { usageTotal, contactUsageTotal } = instance.runtime.db;
  await usageTotal.createMany({
    data: totals.map(({ sums, tools, agents }) => ({ ...sums, toolId: tools, agentId: agents })),
  });
  await contactUsageTotal.createMany({
    data: totals.map(({ sums, contacts }) => ({ ...sums, contactId: contacts })),
  });

  const asked = fc.record({
    kind: fc.constantFrom('contacts', 'tools', 'agents'),
    start: dayNumber,
    length: fc.constantFrom(0, 20, 100),
    sort: fc.constantFrom('calls', 'reads', 'writes', 'credits'),
    order: fc.constantFrom('asc', 'desc'),
    page: fc.integer({ min: 1, max: 5 }),
  });
  await fc.assert(
    fc.asyncProperty(asked, async ({ kind, start, length, sort, order, page }) => {
      const [from, to] = [addDays(FIRST_DAY, start), addDays(FIRST_DAY, start + length)];
      const inRange = totals.filter(
        ({ sums: { organizationId, day } }) => organizationId === ours && from <= day && day <= to,
      );
      const ranked = [...new Set(inRange.map((total) => total[kind]))]
        .map((id) => {
          const sum = (of: 'reads' | 'writes' | 'credits') =>
            inRange.reduce((all, total) => all + (total[kind] === id ? total.sums[of] : 0), 0);
          const [reads, writes] = [sum('reads'), sum('writes')];
          return { id, reads, writes, calls: reads + writes, credits: sum('credits') };
        })
        .toSorted((a, b) => (order === 'asc' ? 1 : -1) * (a[sort] - b[sort]) || (a.id < b.id ? -1 : 1));
      const query = `from=${from}&to=${to}&sort=${sort}&order=${order}&page=${page}&pageSize=4`;
      expect((await instance.api.get(`/usage/${kind}?${query}`)).body).toMatchObject({
        count: ranked.length,
        results: ranked.slice(page * 4 - 4, page * 4),
      });
    }),
  );
});
