import type { Answer } from '@/lib/mcp/questions';
import { PatchbayError } from '@/lib/platform/errors';
import { isObject } from '@/lib/platform/is-object';
import { mismatchOf } from '../results/output-schema';
import type { JsonObject } from '../schema/node';

const isPlain = (value: unknown): boolean => ['string', 'number', 'boolean'].includes(typeof value);

function problemOf(value: unknown, property: unknown): string | null {
  if (property === undefined) return 'The form has no such field.';
  if (!(Array.isArray(value) ? value.every((item) => typeof item === 'string') : isPlain(value))) {
    return 'Give a string, a number, a boolean or a list of strings.';
  }
  // The validator names each place by a pointer, which says nothing in a single field.
  return (
    (isObject(property) &&
      mismatchOf(value, property)?.replace(/(^|; )#[/\d]*: /g, (_, gap: string) => gap && ' ')) ||
    null
  );
}

/** The answer to a form, checked against its schema. Null and blank count as left out, which takes the default. */
export function checkedValues({ properties, required }: JsonObject, given: JsonObject): Answer['content'] {
  const fields = new Map(Object.entries(isObject(properties) ? properties : {}));
  const values = new Map(
    Object.entries(given)
      .map(([name, value]) => [name, typeof value === 'string' ? value.trim() : value] as const)
      .filter(([, value]) => value !== null && value !== ''),
  );
  const problems: [field: string, problem: string][] = [];
  for (const [name, property] of fields) {
    const hasDefault = isObject(property) && (property['default'] ?? null) !== null;
    if (!values.has(name) && !hasDefault && Array.isArray(required) && required.includes(name))
      problems.push([`values.${name}`, 'This field is required.']);
  }
  for (const [name, value] of values) {
    const problem = problemOf(value, fields.get(name));
    if (problem) problems.push([`values.${name}`, problem]);
  }
  if (problems.length === 0) return Object.fromEntries(values) as Answer['content'];
  throw new PatchbayError('BAD_REQUEST', problems.map((pair) => pair.join(': ')).join(' '), {
    fields: Object.fromEntries(problems),
  });
}
