import fc from 'fast-check';
import { expect, test } from 'vitest';
import { returnPathOf, safeReturnPath } from './return-path';

test.each([
  ['/executions?status=failed', '/executions?status=failed'],
  ['https://other.example/tools', '/'],
  ['//other.example', '/'],
  ['/\\other.example', '/'],
  ['/\t/other.example', '/'],
  ['/.//other.example', '/'],
  ['javascript:void(0)', '/'],
  [undefined, '/'],
  [['/tools', '/agents'], '/'],
])('%j returns to %s', (wanted, path) => {
  expect(safeReturnPath(wanted)).toBe(path);
});

test('no text leads a browser to another origin', () => {
  const unit = fc.constantFrom('/', '\\', '.', '..', '\t', '\n', '@', ':', '?', '#', '%2f', 'other.example');
  fc.assert(
    fc.property(fc.string({ unit }), (wanted) => {
      expect(new URL(safeReturnPath(wanted), 'https://here.example').origin).toBe('https://here.example');
    }),
    { numRuns: 2000 },
  );
});

test("a page's own parameters come back with it", () => {
  expect(returnPathOf({ next: '/executions', status: 'failed' })).toBe('/executions?status=failed');
  expect(returnPathOf({ error: 'CredentialsSignin' })).toBe('/');
});
