import fc from 'fast-check';
import { expect, test } from 'vitest';
import { maskHeaders } from '@/lib/calls/rules/headers';
import { resolveHeaders } from './headers';

const url = new URL('https://a.example/mcp');

test.each([
  [{ 'X-Team': '営業部' }, /X-Team.*non-ASCII/],
  [{ 'X-Key': 'a\r\nX-Other: b' }, /X-Key.*line break/],
  [{ 'X-Key': 'a', 'x-key': 'b' }, /x-key is given twice/],
  [{ Host: 'b.example' }, /Host is set by the connection/],
  [{ 'mcp-session-id': 's' }, /set by the connection/],
  [{ 'Transfer-Encoding': 'chunked' }, /set by the connection/],
  [{ 'X Key': 'a' }, /not a header name/],
  [{ 'X-Key': ' ' }, /has no value/],
  [{ 'X-Key': '••••' }, /No value is stored/],
  [{ 'X-Key': 'Bearer ••••' }, /part of the mask/],
  [{ 'X-User': '{{nobody}}' }, /\{\{nobody\}\}, which is not a known variable/],
  [{ 'X-Key': 'a'.repeat(17_000) }, /limit of 16 KB/],
  [{ 'X-User': '{{constructor}}' }, /not a known variable/],
  ['Authorization: Bearer a', /Give a JSON object/],
])('%j is refused', (given, message) => {
  expect(() => resolveHeaders(given, url)).toThrow(message);
});

test('JSON text and stray spaces give the same headers', () => {
  expect(resolveHeaders(' {" X-Key ": " a\\n"}\r\n', url)).toEqual({ 'X-Key': 'a' });
});

test('masked headers sent back keep their values, but never for another origin', () => {
  const headerSets = fc.dictionary(fc.stringMatching(/^x-[a-z]{1,8}$/), fc.stringMatching(/^[!-z]{1,20}$/), {
    minKeys: 1,
    noNullPrototype: true,
  });
  fc.assert(
    fc.property(headerSets, (headers) => {
      const stored = { url, headers };
      for (const given of [maskHeaders(headers), undefined]) {
        expect(resolveHeaders(given, new URL('https://a.example/other'), stored)).toEqual(headers);
        expect(() => resolveHeaders(given, new URL('https://a.example:8443/mcp'), stored)).toThrow(
          /another origin/,
        );
      }
      expect(resolveHeaders(null, new URL('https://b.example'), stored)).toEqual({});
    }),
  );
});
