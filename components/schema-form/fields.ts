import { stringifyExact } from '@/lib/platform/exact-json';
import { isObject } from '@/lib/platform/is-object';

type Schema = Record<string, unknown>;

export interface FormField {
  name: string;
  kind: 'text' | 'number' | 'integer' | 'boolean' | 'choice' | 'choices' | 'json';
  /** The schema's type, where it names exactly one. */
  type: string | undefined;
  required: boolean;
  title: string | undefined;
  description: string | undefined;
  /** The values to pick one of or, for the kind `choices`, several. */
  choices: unknown[];
  /** What the schema calls its choices. */
  titles: Map<unknown, string>;
  examples: unknown[];
  schema: Schema;
}

// Ends references that go round in a circle.
const MAX_HOPS = 8;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const branchesOf = (schema: Schema): Schema[] => listOf(schema.anyOf ?? schema.oneOf).filter(isObject);

function pointedAt(root: Schema, reference: string): unknown {
  const steps = reference.split('/').slice(1);
  return steps.reduce<unknown>(
    (node, step) => (isObject(node) ? node[step.replaceAll('~1', '/').replaceAll('~0', '~')] : undefined),
    root,
  );
}

/** Looks through a local `$ref`, and through the "this or null" with which generators write optional. */
function resolve(value: unknown, root: Schema, hops = 0): Schema {
  if (!isObject(value) || hops > MAX_HOPS) return {};
  const { $ref, anyOf: _anyOf, oneOf: _oneOf, allOf, ...own } = value;
  const branches = [...branchesOf(value).filter(({ type }) => type !== 'null'), ...listOf(allOf)];
  const inner = typeof $ref === 'string' && $ref.startsWith('#') ? [pointedAt(root, $ref)] : branches;
  return inner.length === 1 ? { ...resolve(inner[0], root, hops + 1), ...own } : value;
}

function choicesOf(schema: Schema): unknown[] {
  if ('const' in schema) return [schema.const];
  const branches = branchesOf(schema);
  if (branches.length > 0 && branches.every((branch) => 'const' in branch)) {
    return branches.map((branch) => branch.const);
  }
  return listOf(schema.enum);
}

const textOf = (value: unknown): string | undefined =>
  typeof value === 'string' && value.trim() ? value : undefined;

function titlesOf(schema: Schema): Map<unknown, string> {
  const names = listOf(schema.enumNames);
  const pairs = [
    ...listOf(schema.enum).map((value, index) => [value, textOf(names[index])] as const),
    ...branchesOf(schema).map((branch) => [branch.const, textOf(branch.title)] as const),
  ];
  return new Map(pairs.flatMap(([value, title]) => (title ? [[value, title]] : [])));
}

function kindOf(type: string | undefined, choices: unknown[]): FormField['kind'] {
  if (choices.length > 0) return 'choice';
  if (type === 'string') return 'text';
  return type === 'number' || type === 'integer' || type === 'boolean' ? type : 'json';
}

function toField(name: string, schema: Schema, required: boolean): FormField {
  const types = [schema.type].flat().filter((type) => type !== 'null');
  const type = types.length === 1 && typeof types[0] === 'string' ? types[0] : undefined;
  let choices = choicesOf(schema);
  // A checkbox cannot be left out, and leaving out may mean something else than false.
  if (type === 'boolean' && choices.length === 0 && !required && typeof schema.default !== 'boolean') {
    choices = [true, false];
  }
  const items = type === 'array' && choices.length === 0 && isObject(schema.items) ? schema.items : {};
  const several = distinct(choicesOf(items));
  const takesSeveral = several.length > 0 && several.every((choice) => typeof choice === 'string');
  return {
    name,
    kind: takesSeveral ? 'choices' : kindOf(type, choices),
    type,
    required,
    title: textOf(schema.title),
    description: textOf(schema.description),
    choices: takesSeveral ? several : choices,
    titles: titlesOf(takesSeveral ? items : schema),
    examples: listOf(schema.examples),
    schema,
  };
}

/** One field per property. Where the root is a choice of objects, theirs are offered as optional. */
export function fieldsOf(root: Schema): FormField[] {
  const top = resolve(root, root);
  const binding = [top, ...listOf(top.allOf).map((part) => resolve(part, root))];
  const alternatives = branchesOf(top).map((branch) => resolve(branch, root));
  const required = new Set(binding.flatMap((part) => listOf(part.required)));
  const fields = new Map<string, FormField>();
  for (const { properties } of [...binding, ...alternatives]) {
    for (const [name, property] of Object.entries(isObject(properties) ? properties : {})) {
      const field = toField(name, resolve(property, root), required.has(name));
      const known = fields.get(name);
      if (!known) fields.set(name, field);
      else if (known.kind === 'choice') known.choices = distinct([...known.choices, ...field.choices]);
    }
  }
  return [...fields.values()];
}

function distinct(values: unknown[]): unknown[] {
  return [...new Map(values.map((value) => [stringifyExact(value), value])).values()];
}
