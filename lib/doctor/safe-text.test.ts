import fc from 'fast-check';
import { expect, test } from 'vitest';
import { secrecyOf } from '@/lib/calls/rules/secrets';
import { printableJson, safeTextFor } from './safe-text';

const KEY = 'ZQ9ZQ8ZQ7ZQ6ZQ5ZQ4';
const url = new URL('https://orders.example/mcp');
const safe = safeTextFor({ url, secrecy: () => secrecyOf({ url, headers: { 'X-Key': KEY } }) });
const UNSAFE = /[\p{Cc}\p{Cf}\p{Cs}]/u;
const anyText = fc.string({
  unit: fc.oneof(
    fc.string({ unit: 'binary', maxLength: 1 }),
    fc.constantFrom('\u001b', '\u009b', '\u202e', '\u{e0041}', '\n', '😀'),
  ),
});

test('any text becomes one printable line, and no cut leaves part of a secret', () => {
  fc.assert(
    fc.property(anyText, anyText, fc.nat(40), (before, after, longest) => {
      const line = safe(before + KEY + after, longest);
      expect(line).not.toMatch(UNSAFE);
      expect(line).not.toContain('ZQ9');
    }),
  );
});

test('printable JSON means the same', () => {
  fc.assert(
    fc.property(fc.array(anyText), (texts) => {
      const json = printableJson(JSON.stringify(texts, null, 2));
      expect(JSON.parse(json)).toEqual(texts);
      expect(json.replaceAll('\n', '')).not.toMatch(UNSAFE);
    }),
  );
});
