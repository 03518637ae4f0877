import fc from 'fast-check';
import { expect, test } from 'vitest';
import { headerDeclarationFault } from './header-declarations';

const header = (name: unknown, type = 'string') => ({ type, 'x-mcp-header': name });
const object = (properties: object) => ({ type: 'object', properties });

test.each([
  object({ a: header('Region'), b: header('Count', 'integer'), c: header('Dry-Run', 'boolean') }),
  object({ outer: object({ inner: header('Inner') }) }),
  object({ 'x-mcp-header': { type: 'string' }, default: header('Default') }),
  object({ a: { type: 'object', default: { 'x-mcp-header': 1 }, examples: [{ 'x-mcp-header': 1 }] } }),
])('accepts %j', (schema) => {
  expect(headerDeclarationFault(schema)).toBeUndefined();
});

test.each([
  ...['', 'My Region', 'a:b', 'Région', 'a\n', 7].map((name) => [
    object({ a: header(name) }),
    'not a header name',
  ]),
  ...['number', 'object', 'array', 'null'].map((type) => [
    object({ a: header('A', type) }),
    'not on a string',
  ]),
  [object({ a: header('Region'), b: object({ c: header('REGION') }) }), 'declared twice'],
  [header('Root'), 'properties alone'],
  [object({ a: { type: 'array', items: object({ b: header('B') }) } }), 'properties alone'],
  [object({ a: { anyOf: [header('A')] } }), 'properties alone'],
  [{ $defs: { default: header('A') } }, 'properties alone'],
] as [object, string][])('refuses %j: %s', (schema, reason) => {
  expect(headerDeclarationFault(schema)).toContain(reason);
});

test('finds no fault in any JSON that declares nothing', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (schema) => {
      expect(headerDeclarationFault(schema)).toBeUndefined();
    }),
  );
});

test('every name that it accepts can be sent as a header', () => {
  fc.assert(
    fc.property(fc.string({ maxLength: 4 }), (name) => {
      fc.pre(headerDeclarationFault(object({ a: header(name) })) === undefined);
      expect(new Headers([[`Mcp-Param-${name}`, 'value']]).get(`mcp-param-${name}`)).toBe('value');
    }),
  );
});
