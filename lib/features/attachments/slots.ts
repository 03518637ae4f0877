import { inlineReferences } from '@/lib/chat/schema/inline';
import { typesOf, type JsonObject, type SchemaNode } from '@/lib/chat/schema/node';
import { isObject } from '@/lib/platform/is-object';
import type { Agent } from '../agents/schemas';
import type { FileKind } from './schemas';

export const sharesFiles = ({ skills }: Pick<Agent, 'skills'>): boolean => skills.includes('private_storage');

/** An argument through which a server tool takes files. */
export interface Slot {
  name: string;
  takes: 'link' | 'descriptor' | 'descriptors';
  /** Absent when any kind will do. */
  kind?: FileKind;
  isRequired: boolean;
}

const NAMES = new Map<string, Pick<Slot, 'takes' | 'kind'>>([
  ...(['image', 'audio', 'document', 'video'] as const).flatMap((kind) =>
    [`${kind}Url`, `${kind}_url`].map((name) => [name, { takes: 'link', kind }] as const),
  ),
  ...['artifact', 'file', 'media', 'attachment'].map((name) => [name, { takes: 'descriptor' }] as const),
  ...['artifacts', 'files', 'attachments'].map((name) => [name, { takes: 'descriptors' }] as const),
]);

const DESCRIPTOR_FIELDS = new Set([
  'id',
  'kind',
  'mimeType',
  'filename',
  'sizeBytes',
  'sha256',
  'url',
  'expiresAt',
  'delivery',
]);

/** The schema, or any choice or part of it: libraries wrap an optional or a named type in these. */
function some(node: SchemaNode, test: (node: SchemaNode) => boolean): boolean {
  const inner = [...(node.anyOf ?? []), ...(node.oneOf ?? []), ...(node.allOf ?? [])];
  return test(node) || inner.some((each) => some(each, test));
}

const isLink = (node: SchemaNode): boolean => typesOf(node).includes('string') && node.format === 'uri';

/** `{path, content}` of a code host is an object named `file` too, but no descriptor could pass for it. */
const isDescriptor = (node: SchemaNode): boolean =>
  typesOf(node).includes('object') && (node.required ?? []).every((field) => DESCRIPTOR_FIELDS.has(field));

const isAnything = (node: SchemaNode): boolean =>
  !(node.type ?? node.anyOf ?? node.oneOf ?? node.allOf ?? node.enum ?? node.required);

const isDescriptors = (node: SchemaNode): boolean =>
  typesOf(node).includes('array') && (isAnything(node.items ?? {}) || some(node.items ?? {}, isDescriptor));

const FITS = { link: isLink, descriptor: isDescriptor, descriptors: isDescriptors };

function findSlots(inputSchema: JsonObject): Slot[] {
  const declared = isObject(inputSchema.properties) ? Object.keys(inputSchema.properties) : [];
  if (!declared.some((name) => NAMES.has(name))) return [];
  let root: SchemaNode;
  try {
    root = inlineReferences(inputSchema);
  } catch {
    // What cannot be read declares nothing.
    return [];
  }
  return Object.entries(root.properties ?? {}).flatMap(([name, schema]) => {
    const meaning = name === 'media' && some(schema, isDescriptors) ? NAMES.get('files') : NAMES.get(name);
    if (!meaning || !some(schema, FITS[meaning.takes])) return [];
    return { name, ...meaning, isRequired: root.required?.includes(name) ?? false };
  });
}

// Catalogs are cached, so the same schema objects come back with every call.
const knownSlots = new WeakMap<object, Slot[]>();
const knownForModel = new WeakMap<object, JsonObject>();

export function slotsOf(inputSchema: JsonObject): Slot[] {
  const slots = knownSlots.get(inputSchema) ?? findSlots(inputSchema);
  knownSlots.set(inputSchema, slots);
  return slots;
}

/** The schema without what Patchbay fills, so that a model is not asked to make up a link. */
export function withoutSlots(inputSchema: JsonObject): JsonObject {
  const slots = slotsOf(inputSchema);
  if (slots.length === 0) return inputSchema;
  const isLeft = (name: unknown): boolean => name !== '_context' && !slots.some((slot) => slot.name === name);
  const { properties, required } = inputSchema;
  const schema = knownForModel.get(inputSchema) ?? {
    ...inputSchema,
    properties: Object.fromEntries(Object.entries(properties as JsonObject).filter(([name]) => isLeft(name))),
    required: Array.isArray(required) ? required.filter(isLeft) : undefined,
  };
  knownForModel.set(inputSchema, schema);
  return schema;
}
