import { isObject } from '@/lib/platform/is-object';
import { mapValues, withNote, type JsonObject, type SchemaNode } from './node';
import { References } from './references';

const MAX_DEPTH = 64;
export const MAX_BYTES = 1024 * 1024;
const MAX_OPEN_SCHEMAS = MAX_DEPTH * 8;

const ONE_SCHEMA = new Set(['items', 'propertyNames', 'contains', 'not', 'if', 'then', 'else']);
const SCHEMA_LISTS = new Set(['anyOf', 'oneOf', 'allOf', 'prefixItems']);
const SCHEMA_MAPS = new Set(['properties', 'patternProperties', 'dependentSchemas']);

/** Counts the bytes that inlining writes. */
interface Meter {
  bytes: number;
  limit: number;
}

interface Walk {
  references: References;
  meter: Meter;
  /** The schemas being expanded. A reference to one of them is recursive. */
  open: Set<unknown>;
}

function charge({ meter }: Walk, bytes: number): void {
  meter.bytes += bytes;
  if (meter.bytes > meter.limit)
    throw new Error('Its input schema is over 1 MB once references are inlined.');
}

function follow(walk: Walk, holder: JsonObject, depth: number): SchemaNode | undefined {
  const reference = holder.$ref ?? holder.$dynamicRef ?? holder.$recursiveRef;
  if (typeof reference !== 'string') return undefined;
  // A reference leaves nothing behind once inlined. Charging for it bounds the work as well as the output.
  charge(walk, reference.length + 1);
  const target = walk.references.resolve(reference, holder);
  if (!walk.open.has(target)) return expand(walk, target, depth);
  const note = `Any value; nested like ${reference.split(/[#/]/).findLast(Boolean) ?? 'the whole input'}.`;
  charge(walk, note.length);
  return withNote({}, note);
}

function expandKeyword(walk: Walk, keyword: string, value: unknown, depth: number): unknown {
  const below = (child: unknown): SchemaNode => expand(walk, child, depth + 1);
  if (SCHEMA_LISTS.has(keyword)) {
    if (!Array.isArray(value)) throw new Error(`In its input schema, ${keyword} is not a list.`);
    return value.map(below);
  }
  if (SCHEMA_MAPS.has(keyword)) {
    // PHP prints an empty map as [].
    if (Array.isArray(value) && value.length === 0) return {};
    if (!isObject(value)) throw new Error(`In its input schema, ${keyword} is not an object.`);
    const allowed = Object.fromEntries(Object.entries(value).filter(([, child]) => child !== false));
    charge(walk, Object.keys(value).join('"":,').length);
    return mapValues(allowed, below);
  }
  if (ONE_SCHEMA.has(keyword) || (keyword === 'additionalProperties' && typeof value !== 'boolean')) {
    return below(value);
  }
  charge(walk, Buffer.byteLength(JSON.stringify(value)));
  return value;
}

/** Draft 7 writes a tuple as a list under `items`. */
function withModernTuple(schema: JsonObject): JsonObject {
  if (!Array.isArray(schema.items)) return schema;
  const { items, additionalItems, ...rest } = schema;
  return { ...rest, prefixItems: items, items: additionalItems };
}

function isUsable(keyword: string, value: unknown): boolean {
  if (value === undefined || keyword.startsWith('$') || keyword === 'definitions') return false;
  if (keyword === 'description') return typeof value === 'string';
  if (keyword === 'required') return Array.isArray(value) && value.every((name) => typeof name === 'string');
  if (keyword === 'items' && value === false) return false;
  return value !== null || keyword === 'const' || keyword === 'default';
}

function expand(walk: Walk, schema: unknown, depth: number): SchemaNode {
  if (depth > MAX_DEPTH || walk.open.size > MAX_OPEN_SCHEMAS) {
    throw new Error(`Its input schema is nested more than ${MAX_DEPTH} levels deep.`);
  }
  charge(walk, 2);
  if (typeof schema === 'boolean') return schema ? {} : { not: {} };
  if (Array.isArray(schema)) return { anyOf: schema.map((choice) => expand(walk, choice, depth + 1)) };
  if (!isObject(schema)) throw new Error('Its input schema holds a value where a schema belongs.');

  walk.open.add(schema);
  const referred = follow(walk, schema, depth);
  const own: [string, unknown][] = [];
  for (const [keyword, value] of Object.entries(withModernTuple(schema))) {
    charge(walk, keyword.length + 4);
    if (isUsable(keyword, value)) own.push([keyword, expandKeyword(walk, keyword, value, depth)]);
  }
  walk.open.delete(schema);

  const node: SchemaNode = Object.fromEntries(own);
  if (!referred) return node;
  return own.length === 0 ? referred : { ...node, allOf: [referred, ...(node.allOf ?? [])] };
}

/** The schema with its local references inlined. Throws, with a reason fit to show, past a limit. */
export function inlineReferences(schema: unknown, meter: Meter = { bytes: 0, limit: MAX_BYTES }): SchemaNode {
  if (!isObject(schema)) throw new Error('Its input schema is not an object.');
  return expand({ references: new References(schema), meter, open: new Set() }, schema, 1);
}
