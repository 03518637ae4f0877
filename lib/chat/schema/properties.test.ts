import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/client/validators/cf-worker';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { providerSchema } from '@/lib/features/models/schemas';
import { convertSchema } from './convert';

interface Case {
  schema: any;
  /** A value that the schema accepts. */
  value: any;
}

const validators = new CfWorkerJsonSchemaValidator();
const faultOf = (schema: object, value: unknown) =>
  validators.getValidator(structuredClone(schema))(value).errorMessage;
const some = (keywords: Record<string, unknown>) =>
  fc.subarray(Object.entries(keywords)).map((entries) => Object.fromEntries(entries));
const withSome = (value: unknown, base: object, keywords: Record<string, unknown>): fc.Arbitrary<Case> =>
  some(keywords).map((chosen) => ({ schema: { ...base, ...chosen }, value }));

const scalar = fc.oneof(
  fc
    .constantFrom('a', 'week', '雪')
    .chain((value) =>
      withSome(
        value,
        {},
        { type: 'string', minLength: 1, pattern: '^(?!-)', enum: [value, 'b'], const: value },
      ),
    ),
  fc
    .integer({ min: 1, max: 9 })
    .chain((value) =>
      withSome(
        value,
        {},
        { type: 'integer', exclusiveMinimum: 0, maximum: value, enum: [value, 'b', null], multipleOf: 1 },
      ),
    ),
  fc
    .boolean()
    .chain((value) =>
      withSome(value, {}, { type: ['boolean', 'string'], const: value, not: { type: 'array' } }),
    ),
  withSome(null, { type: ['string', 'null'] }, { enum: ['a', null], default: null }),
  withSome(null, {}, { type: 'null', const: null }),
);

const names = fc.constantFrom(
  'a',
  'b',
  'const',
  'type',
  '$limit',
  'ship date',
  'where[city]',
  '入荷',
  'limit',
);

function asObject(fields: Record<string, Case>, isClosed: boolean): Case {
  const entries = Object.entries(fields);
  const schema = {
    type: 'object',
    properties: Object.fromEntries(entries.map(([name, field]) => [name, field.schema])),
    required: Object.keys(fields).slice(1),
    ...(isClosed && { additionalProperties: false }),
  };
  return { schema, value: Object.fromEntries(entries.map(([name, { value }]) => [name, value])) };
}

const { anyObject } = fc.letrec<{ any: Case; plainObject: Case; anyObject: Case }>((tie) => ({
  plainObject: fc
    .tuple(fc.dictionary(names, tie('any'), { maxKeys: 3 }), fc.boolean())
    .map(([fields, isClosed]) => asObject(fields, isClosed)),
  anyObject: fc.oneof(
    tie('plainObject'),
    fc.tuple(tie('plainObject'), tie('plainObject')).map(([taken, other]) => ({
      schema: { anyOf: [other.schema, taken.schema] },
      value: taken.value,
    })),
    fc.tuple(tie('any'), tie('any')).map(([first, second]) => ({
      schema: { allOf: [asObject({ a: first }, false).schema, asObject({ $b: second }, false).schema] },
      value: { a: first.value, $b: second.value },
    })),
    scalar.map(({ schema, value }) => ({
      schema: { type: 'object', patternProperties: { '^x_': schema }, additionalProperties: false },
      value: { x_1: value },
    })),
    scalar.map(({ schema, value }) => ({
      schema: { type: 'object', additionalProperties: schema, propertyNames: { maxLength: 4 } },
      value: { free: value },
    })),
  ),
  any: fc.oneof(
    { maxDepth: 3, depthSize: 'small' },
    scalar,
    tie('anyObject'),
    tie('any').map(({ schema, value }) => ({
      schema: { type: 'array', items: schema, minItems: 1 },
      value: [value],
    })),
    fc.array(scalar, { maxLength: 3 }).map((items) => ({
      schema: { type: 'array', prefixItems: items.map(({ schema }) => schema), items: false },
      value: items.map(({ value }) => value),
    })),
    fc.tuple(tie('any'), scalar).map(([taken, other]) => ({
      schema: { anyOf: [other.schema, taken.schema] },
      value: taken.value,
    })),
    tie('any').map(({ schema, value }) => ({ schema: { allOf: [schema], description: 'Words.' }, value })),
  ),
}));

/** Moves the schemas of the root's properties behind references. */
function withReferences({ schema, value }: Case): Case {
  if (!schema.properties) return { schema, value };
  const properties = Object.keys(schema.properties).map((name, index) => [
    name,
    { $ref: `#/$defs/${index}` },
  ]);
  const $defs = Object.fromEntries(Object.values(schema.properties).entries());
  return { schema: { ...schema, properties: Object.fromEntries(properties), $defs }, value };
}

/** The value as a model would write it, which learns each alias from its description. */
function underAliases(value: unknown, converted: object): any {
  const aliases = new Map<string, string>();
  JSON.stringify(converted, (key, node) => {
    for (const { description } of key === '' || /^\d+$/.test(key) ? [] : (node?.anyOf ?? [node ?? {}])) {
      const original = /\(stands for (".*?")\)/.exec(`${node?.description} ${description}`)?.[1];
      if (original) aliases.set(JSON.parse(original), key);
    }
    return node;
  });
  return JSON.parse(
    JSON.stringify(value).replace(/"([^"]*)":/g, (_all, name) => `"${aliases.get(name) ?? name}":`),
  );
}

describe.each(providerSchema.options)('for %s', (provider) => {
  it('what the server accepts can be written by the model, and reaches the server unchanged', () => {
    fc.assert(
      fc.property(fc.oneof(anyObject, anyObject.map(withReferences)), ({ schema, value }) => {
        expect(faultOf(schema, value)).toBeUndefined();
        const converted = convertSchema(schema, provider);
        const written = underAliases(value, converted.schema);
        expect(faultOf(converted.schema, written)).toBeUndefined();
        expect(converted.restoreArguments(written)).toEqual(value);
      }),
      { numRuns: 500 },
    );
  });

  it('any web of references ends, in a bounded schema or a reason', () => {
    const reference = fc.nat(11).map((index) => ({ $ref: `#/$defs/${index}` }));
    const definition = fc.record(
      {
        $ref: reference.map(({ $ref }) => $ref),
        properties: fc.dictionary(names, reference, { maxKeys: 4 }),
        items: reference,
        anyOf: fc.array(reference, { maxLength: 3 }),
        allOf: fc.array(reference, { maxLength: 2 }),
      },
      { requiredKeys: [] },
    );
    const outcomeOf = (schema: object) => {
      try {
        return JSON.stringify(convertSchema(schema, provider).schema);
      } catch (error) {
        return (error as Error).message;
      }
    };
    fc.assert(
      fc.property(fc.array(definition, { minLength: 12, maxLength: 12 }), ($defs) => {
        const outcome = outcomeOf({ properties: { start: { $ref: '#/$defs/0' } }, $defs });
        expect(outcome).toMatch(/^\{|^Its input schema is (over|nested|larger)/);
        expect([outcome.includes('"$ref"'), outcome.length < 2 * 1024 * 1024]).toEqual([false, true]);
      }),
      { numRuns: 40 },
    );
  });

  it('any keyword with any value gives a schema or a reason, and leaves the given schema as it was', () => {
    const keyword = fc.constantFrom(
      ...'type properties required items prefixItems anyOf oneOf allOf not enum const description additionalProperties propertyNames patternProperties nullable minimum exclusiveMinimum pattern $ref $id $anchor'.split(
        ' ',
      ),
    );
    const { junk } = fc.letrec((tie) => ({
      junk: fc.dictionary(
        keyword,
        fc.oneof(
          { maxDepth: 2 },
          fc.jsonValue({ maxDepth: 1 }),
          fc.constantFrom('object', 'array', '#'),
          tie('junk'),
          fc.array(tie('junk'), { maxLength: 2 }),
        ),
        { maxKeys: 3 },
      ),
    }));
    fc.assert(
      fc.property(junk, (value) => {
        const before = JSON.stringify(value);
        let outcome: unknown;
        try {
          outcome = convertSchema({ properties: { value } }, provider).schema.type;
        } catch (error) {
          outcome = (error as Error).message;
        }
        expect(outcome).toMatch(/^object$|^(In its|Its) input schema/);
        expect(JSON.stringify(value)).toBe(before);
      }),
      { numRuns: 1000 },
    );
  });
});
