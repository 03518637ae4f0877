import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRedactor } from './redact';

const secrets = fc
  .string({ unit: fc.constantFrom(...'QZ"\\/+*$( %'.split('')), minLength: 2 })
  .map((text) => `Q${text}Z`);

test('a secret is found in keys, in values, in JSON inside a string and in a URL', () => {
  fc.assert(
    fc.property(secrets, (secret) => {
      const value = {
        [secret]: [`a ${secret} b`],
        nested: JSON.stringify({ secret }),
        url: `/x?k=${encodeURIComponent(secret)}`,
      };
      const redactor = createRedactor([secret]);
      const expected = {
        '[redacted]': ['a [redacted] b'],
        nested: '{"secret":"[redacted]"}',
        url: '/x?k=[redacted]',
      };
      expect(redactor.value(value)).toEqual(expected);
      expect(JSON.parse(redactor.json(value))).toEqual(expected);
    }),
  );
});

test('a value without secrets is untouched', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      expect(createRedactor(['never-in-the-value']).value(value)).toBe(value);
    }),
  );
});

test('a secret that comes back as a number is found, and one that looks like JSON breaks nothing', () => {
  expect(createRedactor(['12345678', 'true']).json({ pin: 12_345_678, ok: true })).toBe(
    '{"pin":"[redacted]","ok":true}',
  );
});

test('a secret as long as a header may be is found', () => {
  expect(createRedactor(['/'.repeat(16_000)]).text(`a${'/'.repeat(16_000)}b`)).toBe('a[redacted]b');
});

test.each([
  ['PHP', String.raw`aB\/c+d&e=`],
  ['Go', String.raw`aB/c+d\u0026e=`],
  ['.NET', String.raw`aB/c\u002Bd\u0026e=`],
  ["Python's quote", 'aB/c%2Bd%26e%3D'],
  ['lower-case escapes', 'aB%2fc%2bd%26e%3d'],
])('a secret is found in the spelling of %s', (_writer, spelling) => {
  expect(createRedactor(['aB/c+d&e=']).json({ text: `{"key":"${spelling}"}` })).toBe(
    JSON.stringify({ text: '{"key":"[redacted]"}' }),
  );
});
