const KEYWORD = 'x-mcp-header';
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_TYPES = new Set<unknown>(['string', 'integer', 'boolean']);
/** These hold values, in which no key is a keyword. */
const VALUE_KEYWORDS = new Set(['const', 'default', 'enum', 'examples']);
/** These hold schemas under names, which are no keywords either. */
const NAMED_SCHEMAS = new Set([
  'properties',
  'patternProperties',
  'dependentSchemas',
  '$defs',
  'definitions',
]);

type Place = 'root' | 'argument' | 'elsewhere';

const entriesOf = (value: unknown): [string, unknown][] =>
  typeof value === 'object' && value !== null ? Object.entries(value) : [];

/**
 * An input schema can ask for arguments to be repeated in `Mcp-Param-*` headers. Answers why its declarations
 * cannot be followed, if so. The SDK checks this only in its own listing, and does not export the check.
 */
export function headerDeclarationFault(inputSchema: unknown): string | undefined {
  const taken = new Set<string>();
  for (const { name, type, place } of declarationsIn(inputSchema, 'root')) {
    if (typeof name !== 'string' || !HEADER_NAME.test(name))
      return `An ${KEYWORD} in it is not a header name.`;
    const subject = `Its ${KEYWORD} "${name.slice(0, 100)}"`;
    if (place !== 'argument') return `${subject} is not on an argument reached through properties alone.`;
    if (!HEADER_TYPES.has(type)) return `${subject} is not on a string, an integer or a boolean.`;
    if (taken.has(name.toLowerCase())) return `${subject} is declared twice.`;
    taken.add(name.toLowerCase());
  }
  return undefined;
}

function* declarationsIn(
  schema: unknown,
  place: Place,
): Generator<{ name: unknown; type: unknown; place: Place }> {
  for (const [key, value] of entriesOf(schema)) {
    if (key === KEYWORD) yield { name: value, type: (schema as { type?: unknown }).type, place };
    else if (NAMED_SCHEMAS.has(key)) {
      const inner = key === 'properties' && place !== 'elsewhere' ? 'argument' : 'elsewhere';
      for (const [, named] of entriesOf(value)) yield* declarationsIn(named, inner);
    } else if (!VALUE_KEYWORDS.has(key) && !key.startsWith('x-')) yield* declarationsIn(value, 'elsewhere');
  }
}
