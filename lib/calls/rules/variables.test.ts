import fc from 'fast-check';
import { expect, test } from 'vitest';
import { substitute } from './variables';

test.each([
  ['{{contact_name}}', '営業部', '%E5%96%B6%E6%A5%AD%E9%83%A8'],
  ['user {{ Contact_Name }}!', 'A B', 'user A B!'],
  ['{{contact_name}}', '100%', '100%25'],
  ['{{contact_name}}', 'a\r\nX-Admin: 1', 'a%0D%0AX-Admin: 1'],
  ['{{contact_name}}', '{{source_id}} $& $1', '{{source_id}} $& $1'],
  ['100% {{contact_name}}', '\ud800', '100% %EF%BF%BD'],
])('%s with %j gives %s', (template, contact_name, value) => {
  expect(substitute(template, { contact_name, source_id: 'other' })).toEqual({ value });
});

test.each([undefined, null, ''])('a variable whose value is %j leaves the header out', (inbox_id) => {
  expect(substitute('{{source_id}}:{{inbox_id}}', { source_id: 'a', inbox_id })).toEqual({
    missing: 'inbox_id',
  });
});

test('any value becomes printable ASCII that decodes back to it', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', minLength: 1 }), (source_id) => {
      const { value } = substitute('{{source_id}}', { source_id }) as { value: string };
      expect(value).toMatch(/^[\x20-\x7e]+$/);
      expect(decodeURIComponent(value)).toBe(source_id);
    }),
  );
});
