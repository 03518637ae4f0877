import { isObject } from '@/lib/platform/is-object';
import { mapChildren, quote, typesOf, withNote, type SchemaNode } from './node';

type Check = (value: unknown) => boolean;

const isAnything: Check = () => true;
const isText: Check = (value) => typeof value === 'string';
const isNumber: Check = (value) => typeof value === 'number';
const isCount: Check = (value) => Number.isSafeInteger(value) && Number(value) >= 0;
const isFlag: Check = (value) => typeof value === 'boolean';
const isList: Check = (value) => Array.isArray(value) && value.length > 0;
const isPattern: Check = (value) => {
  try {
    return typeof value === 'string' && !!new RegExp(value, 'u');
  } catch {
    return false;
  }
};
const isNever: Check = () => false;

const STRUCTURE = new Set(['type', 'description', 'properties', 'required', 'items', 'anyOf']);

/** Keywords that tell the model something. One malformed value would fail the request for every tool. */
const LIMITS = new Map<string, Check>(
  Object.entries({
    enum: isList,
    const: isAnything,
    default: isAnything,
    examples: isList,
    format: isText,
    pattern: isPattern,
    minimum: isNumber,
    maximum: isNumber,
    exclusiveMinimum: isNumber,
    exclusiveMaximum: isNumber,
    multipleOf: (value: unknown) => isNumber(value) && Number(value) > 0,
    minLength: isCount,
    maxLength: isCount,
    minItems: isCount,
    maxItems: isCount,
    minProperties: isCount,
    maxProperties: isCount,
    uniqueItems: isFlag,
    deprecated: isFlag,
    additionalProperties: isAnything,
    propertyNames: isObject,
    patternProperties: isNever,
    dependentRequired: isNever,
    dependentSchemas: isNever,
    dependencies: isNever,
    contains: isNever,
    not: isNever,
    if: isNever,
    // oxlint-disable-next-line unicorn/no-thenable -- a JSON Schema keyword
    then: isNever,
    else: isNever,
  }),
);

/** Whether a provider takes a limit as a keyword. */
export type Takes = (keyword: string, node: SchemaNode) => boolean;

/** Keeps the limits that the provider takes, and moves the others into the description. */
export function keepKeywords(schema: SchemaNode, takes: Takes): SchemaNode {
  const node = { ...schema };
  if ('const' in node && !takes('const', node)) {
    node.enum = [node.const];
    delete node.const;
  }
  // Half of a character makes the whole request invalid JSON to most providers.
  node.description &&= node.description.toWellFormed();
  const kept: SchemaNode = {};
  const lost: string[] = [];
  for (const [keyword, value] of Object.entries(node)) {
    const isValid = LIMITS.get(keyword);
    if (STRUCTURE.has(keyword) || (isValid?.(value) && takes(keyword, node))) kept[keyword] = value;
    else if (isValid && !(keyword === 'additionalProperties' && isFlag(value))) {
      lost.push(`${keyword}: ${quote(value)}`);
    }
  }
  if (typesOf(kept).includes('object')) kept.properties ??= {};
  if (typesOf(kept).includes('array')) kept.items ??= {};
  if (kept.required?.length) kept.required = [...new Set(kept.required)];
  else delete kept.required;
  const converted = mapChildren(kept, (child) => keepKeywords(child, takes));
  return withNote(converted, lost.length > 0 ? `(${lost.join('; ')})` : undefined);
}
