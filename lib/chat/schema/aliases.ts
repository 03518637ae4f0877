import { isObject } from '@/lib/platform/is-object';
import { mapChildren, withNote, type JsonObject, type SchemaNode } from './node';
import { withChoices } from './simplify';

const MAX_STEM_LENGTH = 56;

function collectNames(node: SchemaNode, names: Set<string>): SchemaNode {
  for (const name of [...Object.keys(node.properties ?? {}), ...(node.required ?? [])]) names.add(name);
  return mapChildren(node, (child) => collectNames(child, names));
}

/** A legal name for each property name that is not, distinct from every other name in the schema. */
export function chooseAliases(schema: SchemaNode, legalName: RegExp): Map<string, string> {
  const taken = new Set<string>();
  collectNames(schema, taken);
  const aliases = new Map<string, string>();
  const lastNumber = new Map<string, number>();
  // The SDK refuses to parse arguments that hold a key named __proto__.
  for (const name of [...taken].filter((each) => !legalName.test(each) || each === '__proto__').sort()) {
    const words = name.match(/[A-Za-z0-9]+/g)?.join('_') ?? 'field';
    const stem = words.replace(/^\d/, 'field_$&').slice(0, MAX_STEM_LENGTH);
    let alias = stem;
    let number = lastNumber.get(stem) ?? 1;
    while (taken.has(alias)) alias = `${stem}_${++number}`;
    lastNumber.set(stem, number);
    taken.add(alias);
    aliases.set(name, alias);
  }
  return aliases;
}

export function applyAliases(schema: SchemaNode, aliases: ReadonlyMap<string, string>): SchemaNode {
  const node = mapChildren(schema, (child) => applyAliases(child, aliases));
  // A rule for the names would rule out their aliases.
  if ([...Object.keys(node.properties ?? {}), ...(node.required ?? [])].some((name) => aliases.has(name)))
    delete node.propertyNames;
  if (node.required) node.required = node.required.map((name) => aliases.get(name) ?? name);
  if (node.properties) {
    node.properties = Object.fromEntries(
      Object.entries(node.properties).map(([name, property]) => {
        const alias = aliases.get(name);
        return alias ? [alias, withNote(property, `(stands for ${JSON.stringify(name)})`)] : [name, property];
      }),
    );
  }
  return node;
}

function restoreValue(value: unknown, nodes: SchemaNode[], originals: ReadonlyMap<string, string>): unknown {
  if (nodes.length === 0) return value;
  if (isObject(value)) return restoreNames(value, nodes, originals);
  if (!Array.isArray(value)) return value;
  const items = nodes.flatMap(withChoices).flatMap(({ items }) => (items ? [items] : []));
  return value.map((item) => restoreValue(item, items, originals));
}

/** Follows the aliased schema, so that a free-form object which happens to use an alias is left alone. */
export function restoreNames(
  value: JsonObject,
  nodes: SchemaNode[],
  originals: ReadonlyMap<string, string>,
): JsonObject {
  const choices = nodes.flatMap(withChoices);
  const others = choices.map((node) => node.additionalProperties).filter((node) => typeof node === 'object');
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => {
      const declared = choices
        .map(({ properties = {} }) => (Object.hasOwn(properties, key) ? properties[key] : undefined))
        .filter((node) => node !== undefined);
      const isNamed = declared.length > 0 || choices.some((node) => node.required?.includes(key));
      const name = isNamed ? (originals.get(key) ?? key) : key;
      return [name, restoreValue(child, declared.length > 0 ? declared : others, originals)];
    }),
  );
}
