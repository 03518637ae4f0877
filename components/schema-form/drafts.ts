import { messageOf } from '@/lib/platform/errors';
import { parseExact, stringifyExact } from '@/lib/platform/exact-json';
import { isObject } from '@/lib/platform/is-object';
import type { FormField } from './fields';
import { brokenFormat, type Format } from './formats';

type Arguments = Record<string, unknown>;

/** The key of a message, and the limit or reason that goes into it. */
export interface Problem {
  key:
    | 'required'
    | 'number'
    | 'integer'
    | 'minimum'
    | 'maximum'
    | 'exclusiveMinimum'
    | 'exclusiveMaximum'
    | 'minLength'
    | 'maxLength'
    | 'minItems'
    | 'maxItems'
    | 'choose'
    | Format
    | 'json'
    | 'object'
    | 'array'
    | 'needsJson';
  detail?: string;
}

interface Reading {
  /** Where there is a problem, still whatever was typed. Undefined for an empty field. */
  value?: unknown;
  problem?: Problem;
}

const INTEGER = /^[+-]?\d+$/;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A field's value as the text that its control holds. */
export function toDraft(field: FormField, value: unknown): string {
  if (field.kind === 'boolean') return String(value === true);
  if (value === undefined) return '';
  if (field.kind === 'json') return stringifyExact(value, 2);
  if (field.kind === 'choices') {
    const isOffered = Array.isArray(value) && value.every((item) => field.choices.includes(item));
    return isOffered ? stringifyExact([...new Set(value)]) : '';
  }
  if (field.kind === 'choice') {
    const draft = stringifyExact(value);
    return field.choices.some((choice) => stringifyExact(choice) === draft) ? draft : '';
  }
  const isTyped = typeof value === 'string' && stringifyExact(value).startsWith('"');
  return isTyped ? value : stringifyExact(value);
}

export function initialDrafts(fields: FormField[]): string[] {
  return fields.map((field) => {
    const only =
      field.required && field.kind === 'choice' && field.choices.length === 1 ? field.choices[0] : undefined;
    return toDraft(field, field.schema.default ?? only);
  });
}

export function readJson(text: string, type?: string): Reading {
  try {
    JSON.parse(text);
  } catch (error) {
    return { value: text, problem: { key: 'json', detail: messageOf(error) } };
  }
  // In brackets, because long integers are only looked for inside an array or object.
  const [value] = parseExact(`[${text}]`) as unknown[];
  if (type === 'object' && !isObject(value)) return { value, problem: { key: type } };
  if (type === 'array' && !Array.isArray(value)) return { value, problem: { key: type } };
  return { value };
}

function brokenLimit(
  { schema }: FormField,
  tests: Partial<Record<Problem['key'], (limit: number) => boolean>>,
): Problem | undefined {
  for (const [key, holds] of Object.entries(tests)) {
    const limit = schema[key];
    if (typeof limit === 'number' && !holds(limit))
      return { key: key as Problem['key'], detail: String(limit) };
  }
  return undefined;
}

function readNumber(field: FormField, typed: string): Reading {
  // An input method may produce full-width digits.
  const text = typed.normalize('NFKC');
  const number = Number(text);
  const isInteger = field.kind === 'integer';
  if (!(isInteger ? INTEGER : DECIMAL).test(text) || !Number.isFinite(number)) {
    return { value: typed, problem: { key: isInteger ? 'integer' : 'number' } };
  }
  return {
    value: INTEGER.test(text) ? readJson(String(BigInt(text))).value : number,
    problem: brokenLimit(field, {
      minimum: (limit) => number >= limit,
      maximum: (limit) => number <= limit,
      exclusiveMinimum: (limit) => number > limit,
      exclusiveMaximum: (limit) => number < limit,
    }),
  };
}

export const chosenIn = (draft: string): string[] => (draft ? (JSON.parse(draft) as string[]) : []);

function readChosen(field: FormField, draft: string): Reading {
  const value = chosenIn(draft);
  // Left out, the field would get its default back.
  if (value.length === 0 && !field.required && field.schema.default === undefined) return {};
  return {
    value,
    problem: brokenLimit(field, {
      minItems: (limit) => value.length >= limit,
      maxItems: (limit) => value.length <= limit,
    }),
  };
}

// `pattern` is left to the server: a stranger's regular expression could freeze the page.
function readDraft(field: FormField, draft: string): Reading {
  const text = draft.trim();
  if (field.kind === 'choices') return readChosen(field, text);
  if (text === '')
    return field.required ? { problem: { key: field.kind === 'choice' ? 'choose' : 'required' } } : {};
  if (field.kind === 'number' || field.kind === 'integer') return readNumber(field, text);
  if (field.kind !== 'text') return readJson(text, field.kind === 'json' ? field.type : undefined);
  const { length } = Array.from(text);
  const limits = {
    minLength: (limit: number) => length >= limit,
    maxLength: (limit: number) => length <= limit,
  };
  const format = brokenFormat(field, text);
  return { value: text, problem: format ? { key: format } : brokenLimit(field, limits) };
}

export function readDrafts(
  fields: FormField[],
  drafts: string[],
): { args: Arguments; problems: (Problem | undefined)[] } {
  const readings = fields.map((field, index) => ({ ...readDraft(field, drafts[index] ?? ''), field }));
  const filled = readings.filter(({ value }) => value !== undefined);
  return {
    args: Object.fromEntries(filled.map(({ field, value }) => [field.name, value])),
    problems: readings.map(({ problem }) => problem),
  };
}

/** Null when the fields cannot hold these arguments without changing or dropping one. */
export function draftsFor(fields: FormField[], args: Arguments): string[] | null {
  const given = new Map(Object.entries(args));
  const drafts = fields.map((field) => toDraft(field, given.get(field.name)));
  const held = readDrafts(fields, drafts).args;
  return [...given].every(
    ([name, value]) => stringifyExact(held[name]) === stringifyExact(value) && name in held,
  )
    ? drafts
    : null;
}
