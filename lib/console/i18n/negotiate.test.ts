import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LOCALES } from './locales';
import { negotiate } from './negotiate';

test.each([
  [null, 'en'],
  ['*', 'en'],
  ['ja-JP,ja;q=0.9,en;q=0.8', 'ja'],
  ['en;q=0.5, JA', 'ja'],
  ['en-GB,ja', 'en'],
  ['ja;q=0,fr', 'en'],
  ['fr,zh-HK;q=0.8,en;q=0.7', 'zh-TW'],
  ['zh-Hant', 'zh-TW'],
  ['zh-MO', 'zh-TW'],
  ['zh-Hans-TW', 'en'],
  ['zh-CN,zh;q=0.9,ja;q=0.8', 'ja'],
  ['not a tag,ja', 'ja'],
])('a browser that asks for %s gets %s', (header, locale) => {
  expect(negotiate([], header)).toBe(locale);
});

test('a choice wins, unless Patchbay does not speak it', () => {
  expect(negotiate([' zh_tw ', 'en'], 'ja')).toBe('zh-TW');
  expect(negotiate(['fr', 'en-US'], 'ja')).toBe('en');
  expect(negotiate(['fr', '../en'], 'ja')).toBe('ja');
});

test('any input gives a language', () => {
  fc.assert(
    fc.property(fc.array(fc.string()), fc.string(), (chosen, header) => {
      expect(LOCALES).toContain(negotiate(chosen, header));
    }),
  );
});
