import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cardOrigin } from './fields';
import { matchEntry } from './match';

const entries = (...hrefs: string[]) => hrefs.map((href) => ({ url: new URL(href) }));

test.each([
  ['https://a.example/mcp', true],
  ['https://A.example:443/mcp/', true],
  ['https://a.example/mcp/team?key=1', true],
  ['https://a.example/mcp2', false],
  ['https://a.example/', false],
  ['https://a.example/mcp/../admin', false],
  ['https://a.example.evil.test/mcp', false],
  ['https://a.example:8443/mcp', false],
  ['http://a.example/mcp', false],
])('https://a.example/mcp matches %s: %s', (href, expected) => {
  expect(matchEntry(entries('https://a.example/mcp'), new URL(href)) !== null).toBe(expected);
});

test('the longest prefix wins, in any order', () => {
  const prefixes = ['', 'a', 'a/b', 'a/b/c'].map((path) => `https://a.example/${path}`);
  fc.assert(
    fc.property(fc.shuffledSubarray(prefixes, { minLength: 1 }), (some) => {
      const match = matchEntry(
        entries(...some, 'https://a.example/a/b/c/d/e'),
        new URL('https://a.example/a/b/c/d'),
      );
      expect(match?.url.href).toBe(prefixes.findLast((prefix) => some.includes(prefix)));
    }),
  );
});

test.each([' HTTPS://CDN.example.com/ ', 'cdn.example.com', 'https://cdn.example.com:443'])(
  '%j is a card origin',
  (text) => {
    expect(cardOrigin(text, 'origin')).toBe('https://cdn.example.com');
  },
);

test.each([
  'http://a.example',
  'https://*.a.example',
  '*',
  'https://a.example/js',
  'https://u@a.example',
  "https://a.example;script-src'",
  'data:',
])('%j is not', (text) => {
  expect(() => cardOrigin(text, 'origin')).toThrow(/origin|URL/);
});
