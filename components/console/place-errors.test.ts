import fc from 'fast-check';
import { expect, test } from 'vitest';
import { placeErrors } from './place-errors';

test('a message goes to the closest field on screen, or else to the form', () => {
  const messages = { 'tools.0.toolId': 'Gone.', 'tools.1.askFirst': 'Unknown.', nameSuffix: 'Too long.' };
  expect(placeErrors(messages, ['name', 'tools', 'tools.0'])).toEqual({
    fields: { 'tools.0': 'Gone.', tools: 'Unknown.' },
    form: 'Too long.',
  });
});

test('a refusal always shows somewhere, and only on fields that exist', () => {
  const path = fc
    .array(fc.constantFrom('a', 'ab', '0'), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.join('.'));
  const messages = fc.dictionary(path, fc.string({ minLength: 1 }), { minKeys: 1 });
  fc.assert(
    fc.property(messages, fc.array(path), (given, onScreen) => {
      const { fields, form } = placeErrors(given, onScreen);
      expect(onScreen).toEqual(expect.arrayContaining(Object.keys(fields)));
      expect(Object.keys(fields).length > 0 || form !== undefined).toBe(true);
    }),
  );
});
