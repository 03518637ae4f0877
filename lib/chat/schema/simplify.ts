import { mapChildren, quote, typesOf, withNote, type SchemaNode } from './node';

const JSON_TYPES = new Set<unknown>(['string', 'number', 'integer', 'boolean', 'object', 'array', 'null']);

function distinct(nodes: SchemaNode[]): SchemaNode[] {
  return [...new Map(nodes.map((node) => [JSON.stringify(node), node])).values()];
}

function eitherOf(nodes: SchemaNode[]): SchemaNode {
  const choices = distinct(nodes);
  return choices.length > 1 ? { anyOf: choices } : (choices[0] ?? {});
}

/** One property per name, from all the nodes that declare it. */
function joinProperties(
  nodes: SchemaNode[],
  join: (declarations: SchemaNode[]) => SchemaNode,
): Record<string, SchemaNode> {
  const byName = new Map<string, SchemaNode[]>();
  for (const [name, property] of nodes.flatMap((node) => Object.entries(node.properties ?? {}))) {
    const declarations = byName.get(name) ?? [];
    declarations.push(property);
    byName.set(name, declarations);
  }
  return Object.fromEntries([...byName].map(([name, all]) => [name, join(all)]));
}

/** A node that asks for what all of them ask for. Where two disagree, the later one wins. */
function merge(nodes: SchemaNode[]): SchemaNode {
  const merged: SchemaNode = Object.fromEntries(nodes.flatMap((node) => Object.entries(node)));
  if (nodes.length < 2) return merged;
  if (merged.properties) merged.properties = joinProperties(nodes, merge);
  if (merged.required) merged.required = [...new Set(nodes.flatMap((node) => node.required ?? []))];
  return merged;
}

function withPlainType({ type, nullable, ...node }: SchemaNode): SchemaNode {
  const implied =
    node.properties || node.patternProperties
      ? 'object'
      : node.items || node.prefixItems
        ? 'array'
        : undefined;
  const types = typesOf({ type: type ?? implied });
  if (types.length === 0) return node;
  if (!types.every((name) => JSON_TYPES.has(name))) return withNote(node, `(type: ${quote(type)})`);
  const all = [...new Set(nullable === true ? [...types, 'null'] : types)];
  return { type: all.length === 1 ? all[0] : all, ...node };
}

function withoutTuple({ prefixItems, ...node }: SchemaNode): SchemaNode {
  if (!prefixItems?.length) return node;
  const order = prefixItems.map((item) => typesOf(item).join(' or ') || 'any value').join(', ');
  const items = eitherOf(node.items ? [...prefixItems, node.items] : prefixItems);
  return withNote({ ...node, items }, `Items in this order: ${order}.`);
}

/** No provider takes `patternProperties`. Without it, `additionalProperties` would rule out what it allows. */
function withOpenPatterns(node: SchemaNode): SchemaNode {
  if (!node.patternProperties || node.additionalProperties === undefined) return node;
  const { additionalProperties: others, ...rest } = node;
  return others === true ? rest : withNote(rest, `(other properties: ${others ? quote(others) : 'none'})`);
}

/** Draft 4 writes an exclusive bound as a flag beside the bound. */
function withNumericBounds(node: SchemaNode): SchemaNode {
  const copy = { ...node };
  for (const [flag, bound] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ] as const) {
    if (typeof copy[flag] !== 'boolean') continue;
    const isExclusive = copy[flag] && bound in copy;
    if (isExclusive) copy[flag] = copy[bound];
    delete copy[isExclusive ? bound : flag];
  }
  return copy;
}

/** Rewrites what no provider takes reliably: `allOf`, `oneOf`, tuples and the habits of older drafts. */
export function simplify(schema: SchemaNode): SchemaNode {
  const {
    allOf = [],
    oneOf,
    anyOf,
    ...own
  } = withOpenPatterns(withNumericBounds(mapChildren(schema, simplify)));
  const choices = [...(anyOf ?? []), ...(oneOf ?? [])];
  const merged = merge([...allOf, choices.length > 0 ? { ...own, anyOf: choices } : own]);
  return withoutTuple(withPlainType(merged));
}

/** The node and every alternative below it, as a flat list. */
export function withChoices(node: SchemaNode): SchemaNode[] {
  return [node, ...(node.anyOf ?? []).flatMap(withChoices)];
}

/** Providers want one plain object at the root, so a choice between objects moves into words. */
export function asOneObject(root: SchemaNode, nameOf: (original: string) => string): SchemaNode {
  const { anyOf, enum: _enum, const: _const, ...own } = root;
  if (own.type !== undefined && !typesOf(own).includes('object')) {
    throw new Error('Its input schema does not describe an object.');
  }
  if (!anyOf) return { ...own, type: 'object' };

  const choices = anyOf.flatMap(withChoices);
  const needs = anyOf.map((choice) => new Set(choice.required));
  const always = [...(needs[0] ?? [])].filter((name) => needs.every((names) => names.has(name)));
  const sets = choices
    .filter((choice) => !choice.anyOf)
    .map((choice) => {
      const names = choice.required?.length ? choice.required : Object.keys(choice.properties ?? {});
      return `(${names.map(nameOf).join(', ') || 'none'})`;
    });
  const flat = { properties: joinProperties(choices, eitherOf), required: always };
  return withNote(
    { ...merge([flat, own]), type: 'object' },
    `Give one of these sets of fields: ${sets.join(' or ')}.`,
  );
}
