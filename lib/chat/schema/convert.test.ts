import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { providerSchema } from '@/lib/features/models/schemas';
import { convertSchema, schemaProblem } from './convert';

const PROVIDERS = providerSchema.options;
const object = (properties: object, more: object = {}) => ({ type: 'object', properties, ...more });
const text = { type: 'string' };
const convert = (schema: unknown, provider: (typeof PROVIDERS)[number]): any =>
  convertSchema(schema, provider).schema;

function nested(depth: number): object {
  return depth === 1 ? text : object({ next: nested(depth - 1) });
}

function nodesOf(node: any): any[] {
  const children = [
    ...Object.values(node.properties ?? {}),
    ...(node.anyOf ?? []),
    ...(node.items ? [node.items] : []),
  ];
  return [node, ...children.flatMap(nodesOf)];
}

describe.each(PROVIDERS)('for %s', (provider) => {
  it('gives a bare object properties and a bare array items', () => {
    expect(convert({ type: 'object' }, provider)).toEqual({ type: 'object', properties: {} });
    const { items } = convert(object({ labels: { type: 'array' } }), provider).properties.labels;
    const anyValue = { anyOf: expect.arrayContaining([{ type: ['string', 'null'] }, { type: 'number' }]) };
    expect(items).toEqual(provider === 'google' ? anyValue : {});
  });

  it('turns a choice at the root into one object and describes the choice', () => {
    const choice = {
      anyOf: [
        object({ sku: text }, { required: ['sku'] }),
        object({ barcode: text }, { required: ['barcode'] }),
      ],
    };
    const { schema, restoreArguments } = convertSchema(choice, provider);
    expect(schema).toEqual({
      type: 'object',
      properties: { sku: text, barcode: text },
      description: 'Give one of these sets of fields: (sku) or (barcode).',
    });
    expect(restoreArguments({ sku: 'K2' })).toEqual({ sku: 'K2' });
  });

  it('inlines references, also through another property', () => {
    const address = object({ city: text }, { required: ['city'] });
    const schema = object(
      {
        ship_to: { $ref: '#/$defs/Address' },
        bill_to: { $ref: '#/properties/ship_to', description: 'Payer' },
      },
      { $defs: { Address: address } },
    );
    expect(convert(schema, provider)).toEqual(
      object({ ship_to: address, bill_to: { ...address, description: 'Payer' } }),
    );
  });

  const city = object({ city: text });
  it.each<[string, string, object]>([
    ['an anchor', '#place', { $defs: { A: { $anchor: 'place', ...city } } }],
    ['an anchor of draft 7', '#place', { definitions: { A: { $id: '#place', ...city } } }],
    ['a relative id', 'Address', { $defs: { A: { $id: 'Address', ...city } } }],
    ['a URN', 'urn:shop:address', { $defs: { A: { $id: 'urn:shop:address', ...city } } }],
    [
      "the root's own address",
      'https://shop.example/in#/$defs/A',
      { $id: 'https://shop.example/in', $defs: { A: city } },
    ],
    [
      'a pointer inside a part with an id',
      'a.json',
      {
        $id: 'https://shop.example/in',
        $defs: { B: {}, A: { $id: '/a.json', $ref: '#/$defs/B', $defs: { B: city } } },
      },
    ],
    [
      'a pointer from the root inside such a part',
      'A',
      { $defs: { A: { $id: 'A', $ref: '#/$defs/B' }, B: city } },
    ],
    ['an escaped pointer', '#/$defs/a~1b%20c', { $defs: { 'a/b c': city } }],
    ['a pointer with a bare percent sign', '#/$defs/100%', { $defs: { '100%': city } }],
    [
      'an anchor in a definition named like a keyword',
      '#place',
      { $defs: { default: { $anchor: 'place', ...city } } },
    ],
  ])('follows %s', (_kind, $ref, rest) => {
    expect(convert(object({ to: { $ref } }, rest), provider)).toEqual(object({ to: city }));
  });

  it('keeps the keys that only a pattern allows', () => {
    const labels = { type: 'object', patternProperties: { '^x-': text }, additionalProperties: false };
    expect(convert(object({ labels }), provider).properties.labels).toEqual(
      object({}, { description: '(other properties: none) (patternProperties: {"^x-":{"type":"string"}})' }),
    );
  });

  it('lets a recursive reference take any value', () => {
    const folder = object({ children: { type: 'array', items: { $ref: '#/$defs/Folder' } } });
    const { schema, restoreArguments } = convertSchema(
      object({ root: { $ref: '#/$defs/Folder' } }, { $defs: { Folder: folder } }),
      provider,
    );
    expect(JSON.stringify(schema)).toContain('Any value; nested like Folder.');
    expect(JSON.stringify(schema)).not.toContain('$ref');
    const deep = { root: { children: [{ children: [{ children: [] }] }] } };
    expect(restoreArguments(deep)).toEqual(deep);
  });

  it('writes a tuple as an array and describes the order', () => {
    const { span } = convert(
      object({ span: { type: 'array', items: [text, { type: 'integer' }] } }),
      provider,
    ).properties;
    expect(span).toEqual({
      type: 'array',
      items: { anyOf: [text, { type: 'integer' }] },
      description: 'Items in this order: string, integer.',
    });
  });

  it('reads a property given as a list of schemas as a choice', () => {
    expect(convert(object({ id: [text, { type: 'integer' }] }), provider).properties.id).toEqual({
      anyOf: [text, { type: 'integer' }],
    });
  });

  it('merges allOf', () => {
    const schema = {
      allOf: [object({ a: text }, { required: ['a'] }), object({ b: text }, { required: ['b'] })],
    };
    expect(convert(schema, provider)).toEqual(object({ a: text, b: text }, { required: ['a', 'b'] }));
  });

  it('gives illegal names distinct aliases, and leaves free-form objects alone', () => {
    const properties = {
      $limit: text,
      limit: text,
      'where[city]': text,
      'ship date': text,
      extra: { type: 'object' },
    };
    const { schema, restoreArguments } = convertSchema(
      object(properties, { required: ['$limit'] }),
      provider,
    );
    expect(Object.keys(schema.properties!)).toEqual(['limit_2', 'limit', 'where_city', 'ship_date', 'extra']);
    expect(schema.required).toEqual(['limit_2']);
    expect(
      restoreArguments({
        limit_2: '1',
        limit: '2',
        where_city: 'Oslo',
        ship_date: 'today',
        extra: { ship_date: 1 },
      }),
    ).toEqual({
      $limit: '1',
      limit: '2',
      'where[city]': 'Oslo',
      'ship date': 'today',
      extra: { ship_date: 1 },
    });
  });

  it('returns every argument under its own name, whatever the names', () => {
    const names = fc.uniqueArray(
      fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('__proto__', 'a b', 'a_b', 'x'.repeat(80))),
    );
    fc.assert(
      fc.property(names, (originals) => {
        const row = object(
          Object.fromEntries(
            originals.map((name, index) => [name, { type: 'string', description: `${index}` }]),
          ),
        );
        const { schema, restoreArguments } = convertSchema(
          object({ rows: { type: 'array', items: row } }),
          provider,
        );
        const offered = Object.entries(schema.properties!.rows!.items!.properties!);
        for (const [alias] of offered) expect(alias).toMatch(/^[\w.-]{1,64}$/);
        const given = Object.fromEntries(
          offered.map(([alias, { description }]) => [alias, parseInt(description!)]),
        );
        const [restored] = restoreArguments({ rows: [given] }).rows as object[];
        expect(new Map(Object.entries(restored!))).toEqual(
          new Map(originals.map((name, index) => [name, index])),
        );
      }),
    );
  });
});

describe('keywords', () => {
  const schema = object(
    {
      const: { const: 'fixed' },
      amount: { type: 'number', exclusiveMinimum: 0 },
      tags: { type: 'object', propertyNames: { maxLength: 8 } },
    },
    { $schema: 'http://json-schema.org/draft-07/schema#' },
  );

  it.each(['openai', 'anthropic'] as const)('stay keywords for %s', (provider) => {
    expect(convert(schema, provider)).toEqual(
      object({
        const: { const: 'fixed' },
        amount: { type: 'number', exclusiveMinimum: 0 },
        tags: object({}, { propertyNames: { maxLength: 8 } }),
      }),
    );
  });

  it.each(['google', 'openai_compatible'] as const)('are translated or described for %s', (provider) => {
    const { properties } = convert(schema, provider);
    expect(properties.const.enum).toEqual(['fixed']);
    expect(properties.amount).toEqual({ type: 'number', description: '(exclusiveMinimum: 0)' });
    expect(properties.tags).toEqual(object({}, { description: '(propertyNames: {"maxLength":8})' }));
  });

  it('describe a pattern for OpenAI, which refuses a lookahead', () => {
    const given = object({ email: { type: 'string', pattern: '^(?!-).+@' } });
    expect(convert(given, 'openai').properties.email).toEqual({
      ...text,
      description: '(pattern: "^(?!-).+@")',
    });
    expect(convert(given, 'anthropic')).toEqual(given);
  });

  it.each([
    [
      { type: 'string', pattern: '[a' },
      { type: 'string', description: '(pattern: "[a")' },
    ],
    [{ description: 'cut \ud83c' }, { description: 'cut \ufffd' }],
    [{ propertyNames: { maxLength: '8' } }, { propertyNames: { description: '(maxLength: "8")' } }],
    [
      { type: 'number', minimum: 1, exclusiveMinimum: true },
      { type: 'number', exclusiveMinimum: 1 },
    ],
    [{ type: 'string', nullable: true }, { type: ['string', 'null'] }],
    [{ type: 'string', required: true, 'x-order': 2 }, text],
    [
      { type: 'string', maxLength: 'ten' },
      { type: 'string', description: '(maxLength: "ten")' },
    ],
    [{ type: 'int' }, { description: '(type: "int")' }],
  ])('%j is mended', (given, expected) => {
    expect(convert(object({ value: given }), 'anthropic').properties.value).toEqual(expected);
  });
});

describe('any schema', () => {
  const { schema } = fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(true, {}, { $ref: '#' }, { const: 3 }, { enum: ['a', 1, null] }, { type: 'null' }),
      fc.record(
        {
          type: fc.constantFrom('string', 'array', 'object', ['array', 'integer', 'null']),
          description: fc.constant('Words.'),
          format: fc.constantFrom('uri', 'date-time'),
          required: fc.constant(['a', 'absent']),
          properties: fc.dictionary(fc.constantFrom('a', '$b', 'type'), tie('schema')),
          items: fc.oneof(tie('schema'), fc.array(tie('schema'), { maxLength: 2 })),
          oneOf: fc.array(tie('schema'), { maxLength: 2 }),
          allOf: fc.array(tie('schema'), { maxLength: 2 }),
        },
        { requiredKeys: [] },
      ),
    ),
  }));

  it.each(PROVIDERS)('comes out plain for %s', (provider) => {
    fc.assert(
      fc.property(schema, (value) => {
        for (const node of nodesOf(convert(object({ value }), provider))) {
          expect(Object.keys(node).filter((key) => /^(\$|allOf|oneOf|prefixItems)/.test(key))).toEqual([]);
          expect([node.type].flat().includes('array') && !node.items).toBe(false);
        }
      }),
    );
  });

  it('gives Google one type per schema, and nothing beside a choice', () => {
    fc.assert(
      fc.property(schema, (value) => {
        for (const node of nodesOf(convert(object({ value }), 'google'))) {
          expect(node.anyOf ? Object.keys(node) : [node.type].flat().slice(1)).toBeOneOf([
            ['anyOf'],
            ['null'],
            [],
          ]);
          expect(node.anyOf ?? node.type).toBeDefined();
          expect(Object.keys(node.properties ?? {})).toEqual(expect.arrayContaining(node.required ?? []));
        }
      }),
    );
  });
});

describe('schemaProblem', () => {
  const levels = Array.from({ length: 40 }, (_, level) => {
    const next = { $ref: `#/$defs/${level + 1}` };
    return object({ left: next, right: next });
  });
  const chain = Array.from({ length: 20_000 }, (_, link) => ({ $ref: `#/$defs/${link + 1}` }));

  it.each([
    ['65 levels', nested(65), /more than 64 levels/],
    [
      'a reference bomb',
      { $ref: '#/$defs/0', $defs: { ...Object.fromEntries(levels.entries()), 40: text } },
      /over 1 MB/,
    ],
    [
      'a long chain of references',
      { $ref: '#/$defs/0', $defs: Object.fromEntries(chain.entries()) },
      /more than 64 levels/,
    ],
    ['a remote reference', object({ a: { $ref: 'https://schemas.example/a.json' } }), /never fetched/],
    [
      'a dangling reference',
      object({ a: { $ref: '#/$defs/constructor' } }, { $defs: {} }),
      /does not contain/,
    ],
    ['an anchor inside data', object({ a: { $ref: '#x', default: { $anchor: 'x' } } }), /does not contain/],
    ['a root that is no object', text, /does not describe an object/],
    ['a value in place of a schema', object({ a: 'string' }), /where a schema belongs/],
  ])('names %s', (_name, schema, reason) => {
    expect(schemaProblem(schema)).toMatch(reason);
  });

  it('accepts 64 levels, which are too many for Google alone', () => {
    expect(schemaProblem(nested(64))).toBeNull();
    expect(() => convertSchema(nested(64), 'google')).toThrow(/larger than Google/);
  });
});
