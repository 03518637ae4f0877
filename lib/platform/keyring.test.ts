import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Keyring } from './keyring';

const keyring = new Keyring('a'.repeat(32));
const place = { rowId: 'tool_1', column: 'sealedUrl' };

test('what is sealed opens again, and never looks the same twice', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (secret) => {
      expect(keyring.open(keyring.seal(secret, place), place)).toBe(secret);
      expect(keyring.seal(secret, place)).not.toBe(keyring.seal(secret, place));
    }),
  );
});

test('a secret opens in no other row or column, and with no other key', () => {
  const sealed = keyring.seal('secret', place);
  expect(() => keyring.open(sealed, { ...place, rowId: 'tool_2' })).toThrow(/authenticate/);
  expect(() => keyring.open(sealed, { ...place, column: 'sealedHeaders' })).toThrow(/authenticate/);
  expect(() => new Keyring('b'.repeat(32)).open(sealed, place)).toThrow(/another key/);
});
