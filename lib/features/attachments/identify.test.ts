import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanFilename } from './identify';

test('a long name keeps its extension', () => {
  expect(cleanFilename(`${'a'.repeat(300)}.pdf`)).toMatch(/^a{179}…a{16}\.pdf$/);
});

test('any name becomes one short line of text, with no path in it', () => {
  const unit = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 40 }),
    fc.constantFrom('/', '\\', '\r\n', '\ud83d', '\u202e'),
  );
  fc.assert(
    fc.property(fc.string({ unit, size: 'medium' }), (given) => {
      const name = cleanFilename(given);
      expect(name).not.toMatch(/[/\\\p{Cc}\p{Cs}\u202e]/u);
      expect(name.length).toBeLessThanOrEqual(200);
    }),
  );
});
