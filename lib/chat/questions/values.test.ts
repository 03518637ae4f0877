import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isPatchbayError } from '@/lib/platform/errors';
import { checkedValues } from './values';

const formOf = (property: unknown) => ({ properties: { a: property }, required: ['a'] });

test.each([
  [{ type: 'integer' }, '3'],
  [{ type: 'integer' }, 1.5],
  [{ type: 'string' }, ' '],
  [{ type: 'string', format: 'date-time' }, '2030-05-01T09:30'],
  [{ type: 'array', maxItems: 1, items: { enum: ['x', 'y'] } }, ['x', 'y']],
  [{}, { nested: true }],
])('%j refuses %j', (property, a) => {
  expect(() => checkedValues(formOf(property), { a })).toThrow(/^values\.a: /);
});

test('false and 0 are answers, and a default meets a requirement', () => {
  expect(checkedValues(formOf({ type: 'boolean' }), { a: false })).toEqual({ a: false });
  expect(checkedValues(formOf({ type: 'number' }), { a: 0 })).toEqual({ a: 0 });
  expect(checkedValues(formOf({ type: 'number', default: 0 }), {})).toEqual({});
});

test("whatever the form and the answer, only the form's own fields pass, and all else is a plain refusal", () => {
  const name = fc.constantFrom('a', 'b', 'constructor', '__proto__');
  const record = fc.array(fc.tuple(name, fc.jsonValue({ maxDepth: 2 }))).map(Object.fromEntries);
  fc.assert(
    fc.property(record, fc.jsonValue(), record, (properties, required, given) => {
      let passed: string[] = [];
      try {
        passed = Object.keys(checkedValues({ properties, required }, given)!);
      } catch (error) {
        if (!isPatchbayError(error)) throw error;
      }
      expect(Object.keys(properties)).toEqual(expect.arrayContaining(passed));
    }),
    { seed: 5 },
  );
});
