import fc from 'fast-check';
import { expect, test } from 'vitest';
import { percentile } from './percentile';

const BOUNDS = [0, 10, 100, 1000];
const bucketsOf = (values: number[]) =>
  BOUNDS.slice(1).map((within, index) => {
    const above = BOUNDS[index]!;
    return { above, within, count: values.filter((value) => value > above && value <= within).length };
  });

test('there is no percentile of nothing', () => {
  expect(percentile(bucketsOf([]), 0.5)).toBeNull();
});

test('the estimate lies in the bucket of the true percentile', () => {
  const someValues = fc.array(fc.integer({ min: 1, max: 1000 }), { minLength: 1 });
  fc.assert(
    fc.property(someValues, fc.constantFrom(0.5, 0.95, 1), (values, share) => {
      const exact = values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]!;
      const { above, within } = bucketsOf([exact]).find(({ count }) => count > 0)!;
      const estimate = percentile(bucketsOf(values), share);
      expect(estimate).toBeGreaterThanOrEqual(above);
      expect(estimate).toBeLessThanOrEqual(within);
    }),
  );
});
