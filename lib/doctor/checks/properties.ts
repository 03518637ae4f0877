import { inlineReferences } from '@/lib/chat/schema/inline';
import { typesOf, type SchemaNode } from '@/lib/chat/schema/node';
import type { ServerToolDefinition } from '@/lib/mcp/types';

export interface Property {
  path: string;
  isNested: boolean;
  schema: SchemaNode;
  /** Its own, and those of the schemas that it is composed of. */
  descriptions: string[];
}

function partsOf(node: SchemaNode): SchemaNode[] {
  const { anyOf = [], oneOf = [], allOf = [] } = node;
  return [node, ...[...anyOf, ...oneOf, ...allOf].flatMap(partsOf)];
}

function propertiesIn(node: SchemaNode, prefix: string): Property[] {
  return partsOf(node).flatMap(({ properties = {}, items }) => [
    ...Object.entries(properties).flatMap(([name, schema]) => {
      const descriptions = partsOf(schema).flatMap(({ description }) => description?.trim() || []);
      const path = prefix + name;
      return [{ path, isNested: prefix !== '', schema, descriptions }, ...propertiesIn(schema, `${path}.`)];
    }),
    ...(items ? propertiesIn(items, prefix) : []),
  ]);
}

/** Every property at any depth. None for a schema that cannot be read, which the check of conversion reports. */
export function propertiesOf({ inputSchema }: ServerToolDefinition): Property[] {
  try {
    return propertiesIn(inlineReferences(inputSchema), '');
  } catch {
    return [];
  }
}

export function isFreeText(schema: SchemaNode): boolean {
  const parts = partsOf(schema).flatMap((part) => (part.items ? partsOf(part.items) : [part]));
  const isLimited = parts.some((part) =>
    ['enum', 'const', 'pattern', 'format'].some((keyword) => keyword in part),
  );
  return !isLimited && parts.some((part) => typesOf(part).includes('string'));
}

const WORD = String.raw`["'\x60]?[\w.-]{1,40}["'\x60]?`;
const QUOTED = String.raw`["'\x60][\w. -]{1,40}["'\x60]`;
const CHOICES = [
  String.raw`\b(one of|either|(allowed|valid|possible|accepted) values( are)?|options( are)?|choices):? ${WORD}(,| ?[|/]| or) ?${WORD}`,
  String.raw`[:(] ?${WORD}((, ${WORD}){0,20},? or|(, ${WORD}){2,20},) ${WORD}(\)|\.?$)`,
  String.raw`${QUOTED}(, ${QUOTED}){0,20},? or ${QUOTED}`,
  String.raw`\b\w{1,40}( ?\| ?\w{1,40}){2}`,
].map((pattern) => new RegExp(pattern, 'i'));
const OPEN_ENDED = /\b(e\.g|for (example|instance)|such as|like|etc|examples?)\b|\.\.\.|…/i;

/** Whether a description names all the values that a property takes. Examples do not count. */
export function listsChoices(description: string): boolean {
  return !OPEN_ENDED.test(description) && CHOICES.some((pattern) => pattern.test(description));
}
