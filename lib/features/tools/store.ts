import { pinOf } from '@/lib/calls/rules/definitions';
import type { Endpoint } from '@/lib/mcp/transport';
import type { ServerToolDefinition } from '@/lib/mcp/types';
import type { Prisma, Tool as ToolRow } from '@/lib/platform/database/generated/client';
import type { Keyring } from '@/lib/platform/keyring';
import type { UpdateToolInput } from './schemas';

// How a tool's columns hold its secrets and its JSON. Only Patchbay writes them, so reading trusts their shape.

type SealedEndpoint = Pick<ToolRow, 'sealedUrl' | 'sealedHeaders'>;

/** Always both at once, so that no mix of concurrent edits can pair a header with another origin. */
export function sealEndpoint(keyring: Keyring, rowId: string, { url, headers }: Endpoint): SealedEndpoint {
  return {
    sealedUrl: keyring.seal(url.href, { rowId, column: 'sealedUrl' }),
    sealedHeaders: keyring.seal(JSON.stringify(headers), { rowId, column: 'sealedHeaders' }),
  };
}

export function openEndpoint(keyring: Keyring, row: SealedEndpoint & { id: string }): Endpoint {
  const open = (column: keyof SealedEndpoint): string => keyring.open(row[column], { rowId: row.id, column });
  return {
    url: new URL(open('sealedUrl')),
    headers: JSON.parse(open('sealedHeaders')) as Endpoint['headers'],
  };
}

export function namesIn(column: Prisma.JsonValue): string[] | null {
  return column as string[] | null;
}

export function pinsIn(column: Prisma.JsonValue): Map<string, ServerToolDefinition> {
  return new Map((column as ServerToolDefinition[]).map((pin) => [pin.name, pin]));
}

export function pinsColumn(pins: ReadonlyMap<string, ServerToolDefinition>): Prisma.InputJsonValue {
  return [...pins.values()].map(pinOf) as Prisma.InputJsonValue;
}

const PLAIN = [
  'displayName',
  'name',
  'description',
  'prompt',
  'authSubject',
  'isActive',
  'sessionMode',
  'timeoutSeconds',
  'onDefinitionChange',
] as const;
type PlainSettings = Pick<UpdateToolInput, (typeof PLAIN)[number]>;

/** The settings that are stored as they are given. */
export function plainColumns(input: PlainSettings): PlainSettings {
  return {
    ...Object.fromEntries(PLAIN.map((field) => [field, input[field]])),
    ...(input.name === '' && { name: null }),
  };
}

/** The names that are enabled, or null for all. Nobody could list a personal tool's names, so there `[]` means all. */
export function enabledNames(
  row: Pick<ToolRow, 'allowedTools' | 'authSubject' | 'allowsNone'>,
): string[] | null {
  const names = namesIn(row.allowedTools);
  return names?.length === 0 && row.authSubject !== 'shared' && !row.allowsNone ? null : names;
}
