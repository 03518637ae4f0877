import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asksByDefault, categoryOf, isDestructive, isSafeToResend, wordsOf } from './words';

test.each([
  ['bulkDelete', {}, true],
  ['cancel_order', {}, true],
  ['users.REMOVE', {}, true],
  ['S3Purge2', {}, true],
  ['db/drop-table', {}, true],
  ['list_presets', {}, false],
  ['get_deleted_items', {}, false],
  ['cancel_order', { readOnlyHint: true }, false],
  ['cancel_order', { destructiveHint: false }, true],
  ['archive', { destructiveHint: true, readOnlyHint: true }, true],
])('%s with %j is destructive: %s', (name, annotations, expected) => {
  expect(isDestructive({ name, annotations })).toBe(expected);
});

test.each([
  ['getOrder', {}, true],
  ['list-items', {}, true],
  ['get_or_create_user', {}, false],
  ['find_and_delete', {}, false],
  ['check_out', {}, false],
  ['checkInGuest', {}, false],
  ['check_out', { idempotentHint: true }, true],
  ['check_stock_in_store', {}, true],
  ['find_and_replace', {}, false],
  ['fetch_then_ack', {}, false],
  ['echo', {}, false],
  ['create_invoice', { idempotentHint: true }, true],
  ['create_invoice', { idempotentHint: true, readOnlyHint: false }, true],
  ['get_order', { readOnlyHint: false }, false],
  ['get_order', { idempotentHint: false }, false],
])('%s with %j is safe to resend: %s', (name, annotations, expected) => {
  expect(isSafeToResend({ name, annotations })).toBe(expected);
});

test.each([
  ['send_payment', {}, true],
  ['send_payment', { destructiveHint: false }, true],
  ['stripe.createRefund', {}, true],
  ['transfer_funds', {}, true],
  ['create_transfer', {}, true],
  ['pay_by_check', {}, true],
  ['find_and_buy', {}, true],
  ['refund_policy', { readOnlyHint: true }, false],
  ['get_refund', {}, false],
  ['stripe_list_payments', {}, false],
  ['stripe_get_charge', {}, false],
  ['payment_status', {}, false],
  ['transfer_to_human', {}, false],
  ['create_ticket', {}, false],
])('%s with %j waits for approval by default: %s', (name, annotations, expected) => {
  const listed = { name, annotations, inputSchema: { type: 'object' as const } };
  expect(asksByDefault({ destructive: false, definition: listed, listed })).toBe(expected);
});

test.each([
  ['get_or_create_user', 'read'],
  ['order_update', 'write'],
  ['cancelOrder', 'write'],
  ['echo', 'read'],
  ['入荷', 'read'],
])('%s is a %s', (name, expected) => {
  expect(categoryOf(name)).toBe(expected);
});

test('every way of joining words splits back into them', () => {
  fc.assert(
    fc.property(fc.array(fc.stringMatching(/^[a-z]{2,8}$/), { minLength: 1 }), (words) => {
      const camel = words
        .map((word, index) => (index ? word[0]!.toUpperCase() + word.slice(1) : word))
        .join('');
      for (const name of [
        camel,
        words.join('_'),
        words.join('-'),
        words.join('.'),
        words.join('_').toUpperCase(),
      ]) {
        expect(wordsOf(name)).toEqual(words);
      }
    }),
  );
});
