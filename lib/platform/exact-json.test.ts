import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseExact, restoreIntegers, stringifyExact, withIntegersAsText } from './exact-json';

test('any integer survives parsing and printing', () => {
  fc.assert(
    fc.property(fc.bigInt({ min: -(10n ** 40n), max: 10n ** 40n }), (integer) => {
      const json = `{"order":${integer},"all":[${integer},"${integer}",0.5]}`;
      expect(stringifyExact(parseExact(json))).toBe(json);
    }),
  );
});

test('all other JSON reads as usual', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      const json = JSON.stringify([value, 1_234_567_890_123_456]);
      expect(stringifyExact(parseExact(json))).toBe(json);
    }),
  );
});

test('an integer in JSON inside a JSON string is restored too', () => {
  const nested = JSON.stringify({ arguments: JSON.stringify(parseExact('{"order":9123456789012345677}')) });
  expect(JSON.parse(restoreIntegers(nested)).arguments).toBe('{"order":9123456789012345677}');
});

test('a receiver of values gets the digits as text', () => {
  expect(withIntegersAsText(parseExact('{"order":9123456789012345677}'))).toEqual({
    order: '9123456789012345677',
  });
});

test('text that holds the mark never breaks the JSON around it', () => {
  const pieces = fc.constantFrom('\uE000int:', '1234567890123456789', '"', '\\', ':', ',', ' ', ']', '\n');
  const text = fc.array(pieces).map((all) => all.join(''));
  fc.assert(
    fc.property(fc.dictionary(text, fc.oneof(text, fc.array(text))), (value) => {
      expect(() => JSON.parse(stringifyExact(value))).not.toThrow();
    }),
    {
      numRuns: 5000,
      examples: [[{ a: 'note "\uE000int:1234567890123456789' }], [{ '\uE000int:1234567890123456789': '' }]],
    },
  );
});
