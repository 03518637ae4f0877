import { Mutex } from 'async-mutex';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { CreditPool } from '@/lib/platform/database/credit-pool';
import { Purse } from './purse';

const call = fc.record({
  replica: fc.nat(2),
  category: fc.constantFrom('read' as const, 'write' as const),
  succeeds: fc.boolean(),
  renews: fc.boolean(),
});
const prices = fc.record({ read: fc.nat(3), write: fc.integer({ min: 1, max: 900 }) });

test('in whatever order replicas and their database take turns, no credit is spent twice or left held', () =>
  fc.assert(
    fc.asyncProperty(
      fc.scheduler(),
      fc.nat(6000),
      prices,
      fc.array(call, { maxLength: 40, size: 'max' }),
      async (scheduler, start, price, calls) => {
        let balance = start;
        const holds = [0, 0, 0];
        const row = new Mutex();
        const delay = () => scheduler.schedule(Promise.resolve());
        const atomically = async <Result>(work: () => Result) => {
          await delay();
          const result = await row.runExclusive(async () => {
            const decided = work();
            await delay();
            return decided;
          });
          await delay();
          return result;
        };
        const purses = holds.map((_, replica) => {
          const hold: CreditPool['hold'] = async (_organization, onConnected, decide) => {
            await delay();
            await onConnected();
            return atomically(() => {
              const others = holds.reduce((sum, held) => sum + held) - holds[replica];
              const decision = decide({ prices: price, available: balance - others });
              holds[replica] = decision.held;
              return decision;
            });
          };
          return new Purse('org', { isShared: true, hold });
        });

        async function run({ replica, category, succeeds, renews }: (typeof calls)[number]) {
          const purse = purses[replica];
          await delay();
          if (renews) await purse.renew();
          const reservation = await Promise.resolve(purse.reserve(category)).catch(() => null);
          if (!reservation) return;
          expect(reservation.price).toBe(price[category]);
          await delay();
          const charge = () => {
            expect(holds[replica]).toBeGreaterThanOrEqual(reservation.price);
            holds[replica] -= reservation.price;
            balance -= reservation.price;
          };
          if (succeeds) await purse.spend(reservation.price, () => atomically(charge));
          await reservation.release();
        }

        await scheduler.waitFor(Promise.all(calls.map(run)));
        for (const purse of [...purses, ...purses]) await scheduler.waitFor(purse.renew());
        expect(balance).toBeGreaterThanOrEqual(0);
        expect(holds).toEqual([0, 0, 0]);
      },
    ),
  ));

test('a pool that gives no connection fails those who wait, and the next call tries again', async () => {
  const failures = [new Error('No connection')];
  const hold: CreditPool['hold'] = async (_organization, onConnected, decide) => {
    if (failures.length > 0) throw failures.pop();
    await onConnected();
    return decide({ prices: { read: 1, write: 1 }, available: 1 });
  };
  const purse = new Purse('org', { isShared: true, hold });
  const waiting = await Promise.allSettled([purse.reserve('read'), purse.reserve('write')]);
  expect(waiting.map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  expect((await purse.reserve('read')).price).toBe(1);
});

test('calls that come during a refill are served from its spare part', async () => {
  let trips = 0;
  const during: unknown[] = [];
  const purse: Purse = new Purse('org', {
    isShared: true,
    async hold(_organization, onConnected, decide) {
      await onConnected();
      if (++trips === 2) during.push(purse.reserve('read'), purse.reserve('write'));
      return decide({ prices: { read: 1, write: 2 }, available: 1_000_000 });
    },
  });
  await purse.reserve('read');
  await purse.renew();
  expect(await Promise.all(during)).toMatchObject([{ price: 1 }, { price: 2 }]);
  expect(trips).toBe(2);
});
