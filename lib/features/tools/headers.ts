import { z } from 'zod';
import { MASK } from '@/lib/calls/rules/headers';
import { VARIABLES, variablesIn } from '@/lib/calls/rules/variables';
import type { HeaderSet } from '@/lib/calls/types';
import type { Endpoint } from '@/lib/mcp/transport';
import { fieldError } from '@/lib/platform/errors';
import { formatBytes, LIMITS } from '@/lib/platform/limits';
import { originMoved } from '../urls';

export type GivenHeaders = HeaderSet | string | null | undefined;

const TOKEN = /^[!#$%&'*+.^_`|~0-9a-z-]+$/;
const RESERVED =
  /^(host|content-length|connection|keep-alive|proxy-(authenticate|authorization|connection)|te|trailer|transfer-encoding|upgrade|expect|mcp-.*)$/;

interface Rules {
  /** The input field that errors are about. */
  field: string;
  /** Whether `{{…}}` is a variable, or text that is sent as it is. */
  hasVariables: boolean;
}

function entriesOf(given: HeaderSet | string | null, { field }: Rules): [string, string][] {
  if (typeof given !== 'string') return Object.entries(given ?? {});
  try {
    return Object.entries(z.record(z.string(), z.string()).parse(JSON.parse(given.trim() || '{}')));
  } catch {
    throw fieldError(
      field,
      'Give a JSON object whose values are strings, such as {"Authorization": "Bearer …"}.',
    );
  }
}

function checkValue(name: string, value: string, { field, hasVariables }: Rules): string {
  if (!value) throw fieldError(field, `The header ${name} has no value.`);
  if (value.includes('•'))
    throw fieldError(field, `The value of ${name} holds part of the mask. Enter the whole value.`);
  if (!/^[\t\x20-\x7e]*$/.test(value)) {
    throw fieldError(
      field,
      `The value of ${name} holds a line break or a non-ASCII character, which a header cannot carry.`,
    );
  }
  const unknown =
    hasVariables && variablesIn(value).find((variable) => !VARIABLES.some((known) => known === variable));
  if (typeof unknown === 'string') {
    throw fieldError(
      field,
      `The value of ${name} uses {{${unknown.slice(0, 40)}}}, which is not a known variable. They are ${VARIABLES.join(', ')}.`,
    );
  }
  return value;
}

/** The headers to use with `url`. Stored values are kept where masked or omitted, but never for another origin. */
export function resolveHeaders(
  given: GivenHeaders,
  url: URL,
  stored?: Endpoint,
  rules: Rules = { field: 'rawMcpHeader', hasVariables: true },
): HeaderSet {
  const { field } = rules;
  const storedValues = new Map(
    Object.entries(stored?.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]),
  );
  const keep = <Kept>(kept: Kept): Kept => {
    if (storedValues.size > 0 && stored?.url.origin !== url.origin)
      throw originMoved(field, 'headers', url.origin);
    return kept;
  };
  if (given === undefined) return keep(stored?.headers ?? {});

  const headers = new Map<string, [string, string]>();
  for (const [givenName, givenValue] of entriesOf(given, rules)) {
    const name = givenName.trim();
    const key = name.toLowerCase();
    const value = givenValue.trim();
    if (!TOKEN.test(key))
      throw fieldError(
        field,
        `"${name.slice(0, 40)}" is not a header name. Use letters, digits and hyphens.`,
      );
    if (RESERVED.test(key))
      throw fieldError(field, `The header ${name} is set by the connection itself. Remove it.`);
    if (headers.has(key))
      throw fieldError(field, `The header ${name} is given twice, in two spellings. Keep one.`);
    const resolved = value === MASK ? keep(storedValues.get(key)) : checkValue(name, value, rules);
    if (resolved === undefined)
      throw fieldError(field, `No value is stored for ${name}. Enter one in place of the mask.`);
    headers.set(key, [name, resolved]);
  }
  if ([...headers.values()].flat().join('').length > LIMITS.headerBytes) {
    throw fieldError(field, `The headers are over the limit of ${formatBytes(LIMITS.headerBytes)}.`);
  }
  return Object.fromEntries(headers.values());
}
