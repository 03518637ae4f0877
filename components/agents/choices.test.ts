import fc from 'fast-check';
import { expect, it } from 'vitest';
import { askedByDefault, withAskFirst } from './choices';

const catalog = [
  { name: 'get_order', asksByDefault: false },
  { name: 'update_order', asksByDefault: false },
  { name: 'cancel_order', asksByDefault: true },
];

it('starts from the destructive server tools', () => {
  expect(withAskFirst(null, catalog, 'update_order', true)).toEqual(['cancel_order', 'update_order']);
  expect(withAskFirst(null, catalog, 'cancel_order', false)).toEqual([]);
});

it('returns to the default, which also covers later destructive server tools', () => {
  expect(withAskFirst(['cancel_order', 'update_order'], catalog, 'update_order', false)).toBeNull();
});

it('changes nothing but the server tool that was ticked', () => {
  const name = fc.constantFrom(...catalog.map((listed) => listed.name));
  const asked = (list: string[] | null): string[] => list ?? askedByDefault(catalog);
  fc.assert(
    fc.property(fc.option(fc.uniqueArray(name)), name, fc.boolean(), (before, ticked, asks) => {
      const after = asked(withAskFirst(before, catalog, ticked, asks));
      for (const { name: other } of catalog)
        expect(after.includes(other)).toBe(other === ticked ? asks : asked(before).includes(other));
    }),
  );
});
