import { specTypeSchemas } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { isObject } from '@/lib/platform/is-object';
import { formatBytes, isTooDeep, LIMITS } from '@/lib/platform/limits';
import { McpFailure } from './failure';
import { headerDeclarationFault } from './header-declarations';
import { withoutNullFields } from './nulls';
import type { McpSession } from './session';
import type { ServerListing, ServerToolDefinition } from './types';

const METHOD_NOT_FOUND = 'MCP error -32601';
const CATALOG_BYTES = 2 * LIMITS.replyBytes;
/** Bytes alone do not bound memory: `{}` takes thirty times its length. */
const CATALOG_VALUES = 2_000_000;
const LISTING_MS = 2 * 60_000;
const namedSchema = z.looseObject({ name: z.string().min(1).max(512) });

interface Size {
  bytes: number;
  values: number;
}

/** Adds about what the value takes as JSON text. It does not recurse, since any depth may come. */
function addSize(size: Size, value: unknown): void {
  for (const open = [value]; open.length > 0 && size.values <= CATALOG_VALUES; size.values++) {
    const next = open.pop();
    if (typeof next === 'string') size.bytes += next.length;
    else if (Array.isArray(next)) for (const entry of next) open.push(entry);
    else if (next instanceof Object) {
      for (const key of Object.keys(next)) {
        size.bytes += key.length;
        open.push((next as Record<string, unknown>)[key]);
      }
    }
  }
}

/** Follows every page of `tools/list`, keeping each server tool once. */
export async function listTools(
  session: Pick<McpSession, 'listPage' | 'origin' | 'isModern'>,
): Promise<ServerListing> {
  const listing: ServerListing = { definitions: [], malformed: [], warnings: [] };
  const names = new Set<string>();
  const cursors = new Set<string>();
  const overLimit = (what: string): McpFailure =>
    new McpFailure('too_large', `The catalog of ${session.origin} is over the limit of ${what}.`, {
      mayHaveRun: false,
    });

  const size: Size = { bytes: 0, values: 0 };
  const endsAt = Date.now() + LISTING_MS;
  for (let cursor: string | undefined; ;) {
    const page = await session.listPage(cursor).catch((failure: McpFailure) => {
      if (cursor === '' && failure.kind === 'application') return { tools: [], nextCursor: null };
      if (!failure.message.includes(METHOD_NOT_FOUND)) throw failure.beforeSending();
      throw new McpFailure('protocol', `${session.origin} speaks MCP but offers no tools/list.`, {
        mayHaveRun: false,
      });
    });
    addSize(size, page);
    if (size.bytes > CATALOG_BYTES) throw overLimit(formatBytes(CATALOG_BYTES));
    if (size.values > CATALOG_VALUES) throw overLimit(`${CATALOG_VALUES} JSON values`);
    const knownBefore = names.size;
    for (const entry of page.tools) {
      const name = namedSchema.safeParse(entry).data?.name ?? `(unnamed ${names.size + 1})`;
      if (names.has(name)) continue;
      if (names.add(name).size > LIMITS.serverTools) throw overLimit(`${LIMITS.serverTools} server tools`);
      const definition = readDefinition(entry, session.isModern);
      if (typeof definition === 'string') listing.malformed.push({ name, reason: definition });
      else listing.definitions.push(definition);
    }

    // An empty cursor is a cursor from revision 2026-07-28 on. A server that means "no more" by it starts over,
    // or refuses it.
    const hasStartedOver = cursor === '' && page.tools.length > 0 && names.size === knownBefore;
    const isEnd = page.nextCursor === '' && (!session.isModern || cursors.has(''));
    if (page.nextCursor == null || isEnd || hasStartedOver) return listing;
    if (cursors.has(page.nextCursor)) {
      listing.warnings.push(
        'The server repeated a page cursor, so listing stopped there. Server tools may be missing.',
      );
      return listing;
    }
    if (cursors.add(page.nextCursor).size >= LIMITS.catalogPages)
      throw overLimit(`${LIMITS.catalogPages} pages`);
    if (Date.now() > endsAt) throw overLimit(`${LISTING_MS / 1000} s for all its pages`);
    cursor = page.nextCursor;
  }
}

/** Many servers leave `type` off a schema that is only an `anyOf`, and PHP prints an empty map as `[]`. */
function mendSchema(given: unknown): unknown {
  if (!isObject(given)) return given;
  const schema: Record<string, unknown> = { type: 'object', ...given };
  return Array.isArray(schema.properties) && schema.properties.length === 0
    ? { ...schema, properties: {} }
    : schema;
}

/** The definition, or why the entry is not one. */
function readDefinition(entry: unknown, isModern: boolean): ServerToolDefinition | string {
  const named = namedSchema.safeParse(entry);
  if (!named.success) return 'It has no name, or one over 512 characters.';
  if (isTooDeep(entry)) return `Its definition is nested over the limit of ${LIMITS.jsonDepth} levels.`;

  const present = Object.entries(withoutNullFields(named.data)).map(([field, value]) => [
    field,
    withoutNullFields(value),
  ]);
  const { inputSchema, ...rest } = Object.fromEntries(present) as Record<string, unknown>;
  const candidate = { ...rest, inputSchema: mendSchema(inputSchema) };
  const [issue] = specTypeSchemas.Tool['~standard'].validate(candidate).issues ?? [];
  // Earlier revisions put no argument in a header, so there a faulty declaration does no harm.
  if (!issue) return (isModern && headerDeclarationFault(inputSchema)) || (candidate as ServerToolDefinition);
  const path = issue.path?.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
  return `Its definition is malformed at ${path}: ${issue.message}.`;
}
