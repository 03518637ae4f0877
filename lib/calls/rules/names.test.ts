import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assignModelNames } from './names';

const item = (toolName: string | null, serverToolName: string, toolId = 'tool_a') => ({
  toolId,
  toolName,
  serverToolName,
});

test.each([
  ['orders', 'get_status', 'default', 'orders__get_status'],
  [null, 'get-sum', 'default', 'get_sum'],
  ['my crm', 'a.b', 'default', 'my_crm__a_b'],
  [null, '3d_view', 'default', 't_3d_view'],
  ['orders', 'get_status', 'mcp_prefix', 'mcp_orders_get_status'],
  [null, 'get_status', 'mcp_prefix', 'mcp_get_status'],
] as const)('%s and %s, named the %s way, give %s', (toolName, serverToolName, naming, expected) => {
  expect(assignModelNames([item(toolName, serverToolName)], naming)).toEqual([expected]);
});

test('names that differ only past the cut stay apart', () => {
  const [first, second] = assignModelNames(
    [item(null, `${'a'.repeat(79)}x`), item(null, `${'a'.repeat(79)}y`)],
    'default',
  );
  expect(first).toMatch(/^a{57}_[0-9a-f]{6}$/);
  expect(second).not.toBe(first);
});

test('both sides of a collision get the hash, and so does a reserved name', () => {
  const names = assignModelNames(
    [item(null, 'lookup'), item(null, 'lookup', 'tool_b'), item(null, 'search')],
    'default',
    ['search'],
  );
  expect(names).toEqual([
    expect.stringMatching(/^lookup_\w{6}$/),
    expect.stringMatching(/^lookup_\w{6}$/),
    expect.stringMatching(/^search_\w{6}$/),
  ]);
});

test('names are legal, distinct and independent of the order', () => {
  const text = fc.oneof(
    fc.string({ unit: 'grapheme', minLength: 1, maxLength: 90 }),
    fc.constantFrom('入荷', '出荷', 'a-b', 'a_b'),
  );
  const items = fc.uniqueArray(fc.record({ toolId: fc.constantFrom('a', 'b'), serverToolName: text }), {
    selector: JSON.stringify,
  });
  fc.assert(
    fc.property(items, fc.option(text), (given, toolName) => {
      const all = given.map((each) => ({ ...each, toolName }));
      const names = assignModelNames(all, 'default');
      expect(new Set(names).size).toBe(all.length);
      for (const name of names) expect(name).toMatch(/^[A-Za-z][A-Za-z0-9_]{0,63}$/);
      expect(assignModelNames(all.toReversed(), 'default').toReversed()).toEqual(names);
    }),
  );
});

test('a name stays as it is when a server tool that does not collide with it comes or goes', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', '-', '_', '3', '入'),
    minLength: 1,
    maxLength: 70,
    size: 'max',
  });
  const naming = fc.constantFrom('default' as const, 'mcp_prefix' as const);
  fc.assert(
    fc.property(fc.uniqueArray(text), fc.option(text), naming, (given, toolName, way) => {
      const items = given.map((name) => item(toolName, name));
      const names = assignModelNames(items, way);
      for (const name of names) expect(name).toMatch(/^[A-Za-z]\w{0,63}$/);
      expect(new Set(names).size).toBe(items.length);
      expect(assignModelNames([item('other', 'new', 'tool_b'), ...items], way).slice(1)).toEqual(names);
    }),
  );
});

test('a hashed name is the same in every process, since saved conversations hold it', () => {
  expect(assignModelNames([item('倉庫', '入荷'), item('倉庫', '出荷')], 'default')).toMatchInlineSnapshot(`
    [
      "t________aafaa4",
      "t________ad5633",
    ]
  `);
});
