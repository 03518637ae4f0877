import { stringifyExact } from '@/lib/platform/exact-json';
import type { Takes } from './keywords';
import { mapValues, typesOf, withNote, type SchemaNode } from './node';

// Gemini takes a subset of OpenAPI: every schema has one type, or is an `anyOf` with nothing beside it.
const SCALARS: SchemaNode[] = [
  { type: 'string' },
  { type: 'number' },
  { type: 'boolean' },
  { type: 'object' },
];
// An array must say what its items are, so "any value" cannot hold a list directly inside a list.
const ANY_ITEM = { anyOf: [{ type: ['string', 'null'] }, ...SCALARS.slice(1)] };
const ANY_VALUE: SchemaNode[] = [...SCALARS, { type: 'array', items: ANY_ITEM }, { type: 'null' }];

// Past these the provider package throws, which would fail the request for every tool.
const MAX_VALUES = 5000;
const MAX_NESTING = 100;
const MAX_LENGTH = 100_000;

/** As it is printed, since a long integer is held as a string. */
const isText = (value: unknown): boolean => value !== '' && stringifyExact(value).startsWith('"');

export const googleTakes: Takes = (keyword, node) => {
  if (keyword === 'format') return node.format === 'date-time';
  if (keyword !== 'enum') return false;
  const isTextual = typesOf(node).every((type) => type === 'string' || type === 'null');
  return isTextual && Array.isArray(node.enum) && node.enum.every(isText);
};

interface Walk {
  schemas: number;
}

function tooLarge(): Error {
  return new Error('Its input schema is larger than Google models take.');
}

function ofType(walk: Walk, node: SchemaNode, type: unknown): SchemaNode {
  if (type === 'array') return { type, items: convert(walk, node.items ?? {}) };
  if (type === 'string') {
    return { type, ...(!!node.enum && { enum: node.enum }), ...(!!node.format && { format: node.format }) };
  }
  if (type !== 'object') return { type };
  const properties = mapValues(node.properties ?? {}, (property) => convert(walk, property));
  const required = node.required?.filter((name) => Object.hasOwn(properties, name)) ?? [];
  return { type, properties, ...(required.length > 0 && { required }) };
}

function alternatives(walk: Walk, node: SchemaNode): SchemaNode[] {
  if (++walk.schemas > MAX_VALUES) throw tooLarge();
  const { anyOf, description, ...shared } = node;
  const types = node.type === undefined && node.enum ? ['string'] : typesOf(node);
  const all = anyOf
    ? anyOf.flatMap((choice) =>
        alternatives(walk, {
          ...shared,
          ...choice,
          properties: { ...shared.properties, ...choice.properties },
          required: [...new Set([...(shared.required ?? []), ...(choice.required ?? [])])],
        }),
      )
    : types.length > 0
      ? types.map((type) => ofType(walk, node, type))
      : ANY_VALUE;
  const described = Math.max(
    all.findIndex((choice) => choice.type !== 'null'),
    0,
  );
  return all.map((choice, index) => (index === described ? withNote(choice, description) : choice));
}

function orNull(node: SchemaNode): SchemaNode {
  return {
    ...node,
    type: [node.type, 'null'],
    ...(Array.isArray(node.enum) && { enum: [...node.enum, null] }),
  };
}

function convert(walk: Walk, node: SchemaNode): SchemaNode {
  const all = alternatives(walk, node);
  const [first, ...others] = all.filter((choice) => choice.type !== 'null');
  if (!first) return all[0] ?? {};
  const lead = others.length + 1 < all.length ? orNull(first) : first;
  return others.length > 0 ? { anyOf: [lead, ...others] } : lead;
}

function countValues(value: unknown, nesting: number): number {
  if (nesting > MAX_NESTING) return Infinity;
  if (!(value instanceof Object)) return 1;
  return Object.values(value).reduce((sum: number, child) => sum + countValues(child, nesting + 1), 1);
}

export function forGoogle(schema: SchemaNode): SchemaNode {
  // Checked before as well as after, because spreading a schema over its choices multiplies it.
  if (countValues(schema, 1) > MAX_VALUES) throw tooLarge();
  const converted = convert({ schemas: 0 }, schema);
  if (countValues(converted, 1) > MAX_VALUES || JSON.stringify(converted).length > MAX_LENGTH)
    throw tooLarge();
  return converted;
}
