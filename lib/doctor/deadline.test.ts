import { expect, test } from 'vitest';
import { runBefore } from './deadline';

test('work that never yields is stopped, and none starts after the deadline', () => {
  expect(runBefore(Date.now() + 20, () => /^(a+)+$/.test(`${'a'.repeat(100)}!`))).toBeUndefined();
  expect(runBefore(Date.now() - 1, () => 'done')).toBeUndefined();
});

test('other work gives its value, or its own error', () => {
  const deadline = Date.now() + 60_000;
  expect(runBefore(deadline, () => 'done')).toBe('done');
  expect(() => runBefore(deadline, () => JSON.parse('{'))).toThrow(SyntaxError);
});
