import fc from 'fast-check';
import { stringify } from 'safe-stable-stringify';
import { expect, it } from 'vitest';
import { jsonChanges, textChanges, type Stretch } from './definition-changes';

const without = (kind: Stretch['kind'], stretches: Stretch[]): string =>
  stretches.map((stretch) => (stretch.kind === kind ? '' : stretch.text)).join('');

it('holds both texts in full', () => {
  fc.assert(
    fc.property(fc.string(), fc.string(), (before, after) => {
      fc.pre(before !== after);
      const changes = textChanges(before, after);
      expect([without('added', changes), without('removed', changes)]).toEqual([before, after]);
    }),
  );
});

it('joins neighbouring words into one phrase', () => {
  expect(textChanges('Reads it with comments.', 'Reads it and mails everyone.')).toEqual([
    { kind: 'kept', text: 'Reads it ' },
    { kind: 'removed', text: 'with comments' },
    { kind: 'added', text: 'and mails everyone' },
    { kind: 'kept', text: '.' },
  ]);
});

it('spells out characters that cannot be seen', () => {
  expect(without('removed', textChanges('Get it.', 'Get it.\u200b\u{e0041}'))).toBe(
    'Get it.\\u{200b}\\u{e0041}',
  );
});

it('finds no change in another order of keys', () => {
  expect(jsonChanges({ a: 1, b: 2 }, { b: 2, a: 1 })).toEqual([]);
});

it('signs changed lines and folds long unchanged runs', () => {
  const same = Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`key${index}`, index]));
  const [kept, removed, added] = jsonChanges({ ...same, z: 1 }, { ...same, z: 2 });
  expect(kept?.text.split('\n')).toHaveLength(7);
  expect([removed?.text, added?.text]).toEqual(['-   "z": 1', '+   "z": 2']);
});

it('shows a changed type, though a new property has the old one', () => {
  const changes = jsonChanges(
    { id: { type: 'string' } },
    { id: { type: 'integer' }, notes: { type: 'string' } },
  );
  expect(
    changes
      .map(({ text }) => text)
      .join('\n')
      .split('\n'),
  ).toEqual([
    '  {',
    '    "id": {',
    '-     "type": "string"',
    '+     "type": "integer"',
    '    }',
    '+   "notes": {',
    '+     "type": "string"',
    '+   }',
    '  }',
  ]);
});

it('finds a change whenever two values differ', () => {
  const objects = fc.dictionary(fc.constantFrom('a', 'b'), fc.jsonValue({ maxDepth: 2 }));
  fc.assert(
    fc.property(objects, objects, (before, after) => {
      expect(jsonChanges(before, after).length === 0).toBe(stringify(before) === stringify(after));
    }),
  );
});
