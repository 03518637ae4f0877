import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newCode, normalizeCode } from './codes';

test.each(['01AB-CD10', ' 01ab cd10\n', 'OlAB–CDIo', '０１ａｂー ＣＤ１０'])(
  '%j is the code 01ABCD10',
  (typed) => {
    expect(normalizeCode(typed)).toBe('01ABCD10');
  },
);

test('tolerant reading loses nothing of a real code', () => {
  fc.assert(
    fc.property(fc.constantFrom('', ' ', '-', ' — '), (separator) => {
      const code = newCode();
      expect(normalizeCode(code.toLowerCase().replace('-', separator))).toBe(code.replace('-', ''));
    }),
  );
});
