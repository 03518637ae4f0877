import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { ServerTool } from '@/lib/features/tools/schemas';
import { countChanges, matcher, savedNames, tokenTotal, withEdits } from './selection';

const serverTool = (name: string, facts: Partial<ServerTool> = {}): ServerTool =>
  ({ name, enabled: true, tokenCost: 10, visibility: ['model', 'app'], ...facts }) as ServerTool;

it('keeps stored names that the server no longer lists', () => {
  expect([...savedNames(['gone'], [serverTool('listed')])]).toEqual(['gone']);
});

it('reads a null allowlist from the catalog', () => {
  const catalog = [serverTool('get_order'), serverTool('cancel_order', { enabled: false })];
  expect([...savedNames(null, catalog)]).toEqual(['get_order']);
});

it('counts exactly the names that saving would add or remove', () => {
  const name = fc.constantFrom('a', 'b', 'c', 'd');
  fc.assert(
    fc.property(fc.array(name), fc.array(fc.tuple(name, fc.boolean())), (names, ticks) => {
      const [saved, edits] = [new Set(names), new Map(ticks)];
      const next = withEdits(saved, edits);
      const differing = (['a', 'b', 'c', 'd'] as const).filter((one) => saved.has(one) !== next.has(one));
      expect(countChanges(saved, edits)).toBe(differing.length);
      expect(differing.every((one) => edits.get(one) === next.has(one))).toBe(true);
    }),
  );
});

it('leaves out of the token total what the model never sees', () => {
  const catalog = [
    serverTool('offered'),
    serverTool('off'),
    serverTool('app', { visibility: ['app'] }),
    serverTool('withheld', { withheld: true }),
    serverTool('skipped', { skippedReason: 'Its schema is not an object.' }),
  ];
  expect(tokenTotal(catalog, new Set(['offered', 'app', 'withheld', 'skipped', 'gone']))).toBe(10);
});

it('matches words in any order and case', () => {
  expect(matcher('  ORDER get ')('get_order_status')).toBe(true);
  expect(matcher('order cancel')('get_order_status')).toBe(false);
  expect(matcher('')('anything')).toBe(true);
});
