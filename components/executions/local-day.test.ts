import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { dayOf, endOf, startOf } from './local-day';

afterEach(() => vi.unstubAllEnvs());

test("a day begins and ends at the reader's midnight", () => {
  vi.stubEnv('TZ', 'Asia/Tokyo');
  expect([startOf('2026-03-01'), endOf('2026-03-01')]).toEqual([
    '2026-02-28T15:00:00.000Z',
    '2026-03-01T14:59:59.999Z',
  ]);
});

test.each(['UTC', 'Asia/Kolkata', 'America/Los_Angeles', 'Pacific/Auckland'])(
  'every moment lies inside its day in %s',
  (zone) => {
    vi.stubEnv('TZ', zone);
    const moments = fc.date({
      min: new Date('2020-01-01'),
      max: new Date('2040-01-01'),
      noInvalidDate: true,
    });
    fc.assert(
      fc.property(moments, (moment) => {
        const day = dayOf(moment);
        expect(Date.parse(startOf(day))).toBeLessThanOrEqual(moment.getTime());
        expect(Date.parse(endOf(day))).toBeGreaterThanOrEqual(moment.getTime());
        expect([dayOf(startOf(day)), dayOf(endOf(day))]).toEqual([day, day]);
      }),
    );
  },
);
