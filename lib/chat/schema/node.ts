import { stringifyExact } from '@/lib/platform/exact-json';
import { isObject } from '@/lib/platform/is-object';

export type JsonObject = Record<string, unknown>;

/** A schema without references, in which every subschema is an object. */
export interface SchemaNode {
  description?: string;
  properties?: Record<string, SchemaNode>;
  required?: string[];
  additionalProperties?: SchemaNode | boolean;
  propertyNames?: SchemaNode;
  items?: SchemaNode;
  prefixItems?: SchemaNode[];
  anyOf?: SchemaNode[];
  oneOf?: SchemaNode[];
  allOf?: SchemaNode[];
  [keyword: string]: unknown;
}

const MAX_QUOTE_LENGTH = 600;

export function mapValues<From, To>(
  record: Record<string, From>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

/** A copy of the node with `change` applied to each schema directly below it. */
export function mapChildren(node: SchemaNode, change: (child: SchemaNode) => SchemaNode): SchemaNode {
  const copy = { ...node };
  if (node.properties) copy.properties = mapValues(node.properties, (child) => change(child));
  if (node.propertyNames) copy.propertyNames = change(node.propertyNames);
  if (node.items) copy.items = change(node.items);
  if (isObject(node.additionalProperties)) copy.additionalProperties = change(node.additionalProperties);
  for (const keyword of ['prefixItems', 'anyOf', 'oneOf', 'allOf'] as const) {
    if (node[keyword]) copy[keyword] = node[keyword].map((child) => change(child));
  }
  return copy;
}

export function withNote(node: SchemaNode, note: string | undefined): SchemaNode {
  if (!note) return node;
  return { ...node, description: node.description ? `${node.description} ${note}` : note };
}

/** A value as it is quoted in a description. */
export function quote(value: unknown): string {
  const json = stringifyExact(value);
  return json.length > MAX_QUOTE_LENGTH ? `${json.slice(0, MAX_QUOTE_LENGTH).toWellFormed()}…` : json;
}

export function typesOf(node: SchemaNode): unknown[] {
  return node.type === undefined ? [] : [node.type].flat();
}
