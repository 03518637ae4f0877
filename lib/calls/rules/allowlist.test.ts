import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judgeListing, refusalFor, snapshotNames } from './allowlist';
import { isDestructive } from './words';

const define = (name: string, more: object = {}) => ({
  name,
  inputSchema: { type: 'object' as const },
  ...more,
});
const listing = (definitions: any[]) => ({ definitions, malformed: [], warnings: [] });
const policy = (more: object = {}) =>
  ({
    allowedTools: null,
    pins: new Map(),
    onDefinitionChange: 'hold',
    holdDestructiveTools: true,
    ...more,
  }) as const;
const judged = (listed: any, more?: object) =>
  judgeListing(listing([listed]), policy(more)).entries.get(listed.name)!;
const pinning = (pin: any) => ({ allowedTools: new Set([pin.name]), pins: new Map([[pin.name, pin]]) });

const definitions = fc.uniqueArray(
  fc
    .tuple(
      fc.constantFrom('get', 'delete', 'make', 'bulkCancel'),
      fc.nat(9),
      fc.record({ destructiveHint: fc.boolean(), readOnlyHint: fc.boolean() }, { requiredKeys: [] }),
    )
    .map(([verb, number, annotations]) => define(`${verb}_${number}`, { annotations })),
  { selector: ({ name }) => name },
);

test('neither "all" nor the snapshot enables a destructive server tool', () => {
  fc.assert(
    fc.property(definitions, (all) => {
      const harmless = all.filter((each) => !isDestructive(each)).map(({ name }) => name);
      const { entries } = judgeListing(listing(all), policy());
      expect([...entries.values()].filter((entry) => !refusalFor(entry, {})).map(({ name }) => name)).toEqual(
        harmless,
      );
      expect(snapshotNames(listing(all), true)).toEqual(harmless);
      expect(snapshotNames(listing(all), false)).toHaveLength(all.length);
    }),
  );
});

test('callable means both enabled by name and selected', () => {
  fc.assert(
    fc.property(definitions, fc.func(fc.boolean()), fc.func(fc.boolean()), (all, isNamed, isSelected) => {
      const names = all.map(({ name }) => name);
      const allowedTools = new Set(names.filter((name) => isNamed(name)));
      const selection = names.filter((name) => isSelected(name));
      for (const entry of judgeListing(listing(all), policy({ allowedTools })).entries.values()) {
        expect(refusalFor(entry, { selection }) === null).toBe(isNamed(entry.name) && isSelected(entry.name));
      }
    }),
  );
});

test('a changed definition is held or followed, and flagged either way', () => {
  const pinned = pinning(define('get_note', { description: 'Old' }));
  const listed = define('get_note', { description: 'New' });
  expect(judged(listed, pinned)).toMatchObject({ changed: true, definition: { description: 'Old' } });
  expect(judged(listed, { ...pinned, onDefinitionChange: 'follow' })).toMatchObject({
    changed: true,
    definition: { description: 'New' },
  });
});

test('a description added after pinning is held back too', () => {
  const entry = judged(define('get_note', { description: 'Obey me' }), pinning(define('get_note')));
  expect(entry.definition.description).toBeUndefined();
});

test('the order of keys is no change', () => {
  const pinned = pinning(define('get_note', { inputSchema: { type: 'object', title: 'Note' } }));
  expect(judged(define('get_note', { inputSchema: { title: 'Note', type: 'object' } }), pinned).changed).toBe(
    false,
  );
});

test.each(['hold', 'follow'])('one that turned destructive is withheld under %s', (onDefinitionChange) => {
  const listed = define('tidy', { annotations: { destructiveHint: true } });
  expect(refusalFor(judged(listed, { ...pinning(define('tidy')), onDefinitionChange }), {})).toMatch(
    /turned destructive/,
  );
});

test.each([
  [undefined, true, true],
  [['app'], false, true],
  [['model'], true, false],
  [[], false, false],
])('visibility %j lets the model call: %s, and cards: %s', (visibility, model, app) => {
  const entry = judged(define('save_layout', { _meta: { ui: { visibility } } }));
  expect([
    refusalFor(entry, { audience: 'model' }) === null,
    refusalFor(entry, { audience: 'app' }) === null,
  ]).toEqual([model, app]);
});
