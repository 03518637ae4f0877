export const VARIABLES = [
  'contact_id',
  'source_id',
  'contact_name',
  'conversation_id',
  'inbox_id',
  'organization_id',
  'agent_slug',
  'agent_version',
] as const;

export type VariableValues = Partial<Record<(typeof VARIABLES)[number], string | null>>;

const VARIABLE = /\{\{([^{}]*)\}\}/g;
const nameIn = (braces: string): string => braces.trim().toLowerCase();

/** The names between double braces, known or not. */
export function variablesIn(template: string): string[] {
  return Array.from(template.matchAll(VARIABLE), ([, inside = '']) => nameIn(inside));
}

/** The text around the variables, which is where a secret may be. */
export function literalsIn(template: string): string[] {
  return template.split(VARIABLE).filter((_, index) => index % 2 === 0);
}

/** `%` is encoded too, so that two different values never give the same header. */
function encoded(value: string): string {
  return value.toWellFormed().replace(/[^\x20-\x24\x26-\x7e]+/g, encodeURIComponent);
}

/** One pass, so a value that looks like a variable stays text. `literal` rewrites the text around them. */
export function substitute(
  template: string,
  values: VariableValues,
  literal: (text: string) => string = String,
): { value: string } | { missing: string } {
  const pieces = template.split(VARIABLE);
  let value = literal(pieces[0] ?? '');
  for (let index = 1; index < pieces.length; index += 2) {
    const name = nameIn(pieces[index] ?? '');
    const found = Object.hasOwn(values, name) && values[name as keyof VariableValues];
    if (!found) return { missing: name };
    value += encoded(found) + literal(pieces[index + 1] ?? '');
  }
  return { value };
}
