import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringifyExact } from '@/lib/platform/exact-json';
import { draftsFor, initialDrafts, readDrafts } from './drafts';
import { fieldsOf } from './fields';

function read(property: object, draft: string) {
  const { args, problems } = readDrafts(fieldsOf({ properties: { a: property }, required: ['a'] }), [draft]);
  return problems[0]?.key ?? stringifyExact(args);
}

test.each([
  [{ type: 'string' }, ' A-1001\r\n', '{"a":"A-1001"}'],
  [{ type: 'string' }, '  ', 'required'],
  [{ type: 'string', maxLength: 1 }, '🍜', '{"a":"🍜"}'],
  [{ type: 'string', minLength: 3 }, 'ab', 'minLength'],
  [{ type: 'integer' }, ' +007 ', '{"a":7}'],
  [{ type: 'integer' }, '１２', '{"a":12}'],
  [{ type: 'integer' }, '1.5', 'integer'],
  [{ type: 'integer', maximum: 10 }, '11', 'maximum'],
  [{ type: 'number' }, '.5', '{"a":0.5}'],
  [{ type: 'number' }, '0x10', 'number'],
  [{ type: 'number' }, '1e999', 'number'],
  [{ type: 'number', exclusiveMinimum: 0 }, '0', 'exclusiveMinimum'],
  [{ type: 'boolean' }, 'false', '{"a":false}'],
  [{ enum: [1, '1'] }, '"1"', '{"a":"1"}'],
  [{ type: 'array' }, '[9123456789012345677]', '{"a":[9123456789012345677]}'],
  [{ type: 'array' }, '{}', 'array'],
  [{ type: 'object' }, '{a:', 'json'],
  [{}, '1, 2', 'json'],
])('%j with %j typed gives %s', (property, draft, expected) => {
  expect(read(property, draft)).toBe(expected);
});

test('an integer of any length is sent digit for digit', () => {
  fc.assert(
    fc.property(fc.bigInt(), fc.constantFrom('integer', 'number', undefined), (value, type) => {
      expect(read({ type }, String(value))).toBe(`{"a":${value}}`);
    }),
  );
});

test('references, nullable types and alternatives get the control of what they stand for', () => {
  const fields = fieldsOf({
    $defs: { Size: { enum: ['s', 'm'] }, Loop: { $ref: '#/$defs/Loop' } },
    properties: {
      size: { $ref: '#/$defs/Size' },
      note: { anyOf: [{ type: 'string' }, { type: 'null' }], default: null },
      count: { type: ['integer', 'null'], default: 2 },
      gift: { type: 'boolean' },
      loop: { $ref: '#/$defs/Loop' },
    },
    anyOf: [{ properties: { sku: { type: 'string' } }, required: ['sku'] }, { required: ['size'] }],
  });

  expect(fields.map(({ kind }) => kind)).toEqual(['choice', 'text', 'integer', 'choice', 'json', 'text']);
  expect(readDrafts(fields, initialDrafts(fields))).toEqual({
    args: { count: 2 },
    problems: fields.map(() => undefined),
  });
});

test('arguments move from JSON into the fields unchanged, or not at all', () => {
  const fields = fieldsOf({ properties: { a: { type: 'string' }, b: { type: 'number' }, c: {} } });
  const anyArguments = fc.dictionary(fc.constantFrom('a', 'b', 'c', 'd'), fc.jsonValue({ maxDepth: 1 }));
  fc.assert(
    fc.property(anyArguments, (args) => {
      const drafts = draftsFor(fields, args);
      fc.pre(drafts !== null);
      const held = Object.entries(readDrafts(fields, drafts).args);
      expect(JSON.stringify(held)).toBe(
        JSON.stringify(Object.entries(args).toSorted(([a], [b]) => a.localeCompare(b))),
      );
    }),
  );
  expect(draftsFor(fields, { d: 1 })).toBeNull();
});

test('no schema, however odd, breaks the form', () => {
  const keys = fc.constantFrom('type', 'enum', 'anyOf', 'allOf', '$ref', 'default', 'examples', 'const');
  fc.assert(
    fc.property(fc.dictionary(keys, fc.jsonValue()), (property) => {
      const fields = fieldsOf({ properties: { a: property } });
      expect(readDrafts(fields, initialDrafts(fields)).problems).toHaveLength(1);
    }),
  );
});

const FISH = { type: 'array', minItems: 1, maxItems: 2, items: { enum: ['tuna', 'trout', 'eel'] } };

test.each([
  [FISH, '["eel"]', '{"a":["eel"]}'],
  [FISH, '', 'minItems'],
  [FISH, '["tuna","trout","eel"]', 'maxItems'],
  [{ type: 'string', format: 'email' }, ' ada@example.com\n', '{"a":"ada@example.com"}'],
  [{ type: 'string', format: 'email' }, 'ada', 'email'],
  [{ type: 'string', format: 'uri' }, 'example.com', 'uri'],
  [{ type: 'string', format: 'date' }, '1 May', 'date'],
  [{ type: 'string', format: 'date-time' }, '2030-05-01T09:30', 'date-time'],
  [{ type: 'string', format: 'constructor' }, 'x', '{"a":"x"}'],
])('a choice of several or a format: %j reads %j as %s', (property, draft, expected) => {
  expect(read(property, draft)).toBe(expected);
});

test('unticking every default sends an empty list, and never ticking one sends nothing', () => {
  const list = { type: 'array', items: FISH.items };
  const fields = fieldsOf({ properties: { a: { ...list, default: ['eel'] }, b: list } });
  expect(initialDrafts(fields)).toEqual(['["eel"]', '']);
  expect(readDrafts(fields, ['[]', '[]']).args).toEqual({ a: [] });
});
