import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wholeNumberIn } from './whole-number';

test('reads a number as it is written in the languages of the console, or pasted', () => {
  const locales = fc.constantFrom('en', 'ja', 'zh-TW', 'ja-u-nu-fullwide', 'fr');
  fc.assert(
    fc.property(fc.nat(), locales, (value, locale) => {
      expect(wholeNumberIn(` ${value.toLocaleString(locale)}\r\n`)).toBe(value);
    }),
  );
});

test.each(['', ' ', '1,5', '1.5', '1.000', '-1', '1e3', '0x10', '10 credits'])('refuses "%s"', (text) => {
  expect(wholeNumberIn(text)).toBeUndefined();
});
