import { PatchbayError } from '@/lib/platform/errors';
import { mismatchOf } from '../results/output-schema';

type Values = Record<string, unknown>;

interface Form {
  properties?: Record<string, { default?: unknown }>;
  required?: string[];
}

const isPlain = (value: unknown): boolean => ['string', 'number', 'boolean'].includes(typeof value);

function problemOf(value: unknown, property: object | undefined): string | null {
  if (!property) return 'The form has no such field.';
  if (!(Array.isArray(value) ? value.every((item) => typeof item === 'string') : isPlain(value))) {
    return 'Give a string, a number, a boolean or a list of strings.';
  }
  // The validator names each place by a pointer, which says nothing in a single field.
  return mismatchOf(value, property)?.replace(/(^|; )#[/\d]*: /g, '$1') ?? null;
}

const trimmed = (value: unknown): unknown => (typeof value === 'string' ? value.trim() : value);

/** The answer to a form as its server gets it: checked, and with the default for each field that is left out. */
export function checkedValues({ properties = {}, required = [] }: Form, given: Values): Values {
  const fields = new Map(Object.entries(properties));
  const values = new Map<string, unknown>();
  const problems = new Map<string, string>();
  for (const [name, raw] of Object.entries(given)) {
    const value = trimmed(raw);
    if (value === null || value === '') continue;
    const problem = problemOf(value, fields.get(name));
    if (problem) problems.set(name, problem);
    values.set(name, value);
  }
  for (const [name, property] of fields) {
    if (values.has(name)) continue;
    if (property.default !== undefined) values.set(name, property.default);
    else if (required.includes(name)) problems.set(name, 'This field is required.');
  }
  if (problems.size === 0) return Object.fromEntries(values);

  const named = [...problems].map(([name, problem]) => [`values.${name}`, problem] as const);
  throw new PatchbayError('BAD_REQUEST', named.map((pair) => pair.join(': ')).join(' '), {
    fields: Object.fromEntries(named),
  });
}
