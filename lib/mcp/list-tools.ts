import { specTypeSchemas } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { formatBytes, isTooDeep, LIMITS } from '@/lib/platform/limits';
import { McpFailure } from './failure';
import { headerDeclarationFault } from './header-declarations';
import { withoutNullFields } from './nulls';
import type { McpSession } from './session';
import type { ServerListing, ServerToolDefinition } from './types';

const METHOD_NOT_FOUND = 'MCP error -32601';
const CATALOG_BYTES = 4 * LIMITS.replyBytes;
const namedSchema = z.looseObject({ name: z.string().min(1).max(512) });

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

  let bytes = 0;
  for (let cursor: string | undefined; ;) {
    const page = await session.listPage(cursor).catch((failure: McpFailure) => {
      if (!failure.message.includes(METHOD_NOT_FOUND)) throw failure.beforeSending();
      throw new McpFailure('protocol', `${session.origin} speaks MCP but offers no tools/list.`, {
        mayHaveRun: false,
      });
    });
    for (const entry of page.tools) {
      const name = namedSchema.safeParse(entry).data?.name ?? `(unnamed ${names.size + 1})`;
      if (names.has(name)) continue;
      if (names.add(name).size > LIMITS.serverTools) throw overLimit(`${LIMITS.serverTools} server tools`);
      const definition = readDefinition(entry, session.isModern);
      if (typeof definition === 'string') listing.malformed.push({ name, reason: definition });
      else {
        listing.definitions.push(definition);
        bytes += JSON.stringify(definition).length;
      }
    }

    if (bytes > CATALOG_BYTES) throw overLimit(formatBytes(CATALOG_BYTES));
    if (!page.nextCursor) return listing;
    if (cursors.has(page.nextCursor)) {
      listing.warnings.push(
        'The server repeated a page cursor, so listing stopped there. Server tools may be missing.',
      );
      return listing;
    }
    if (cursors.add(page.nextCursor).size >= LIMITS.catalogPages)
      throw overLimit(`${LIMITS.catalogPages} pages`);
    cursor = page.nextCursor;
  }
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
  const isObject = typeof inputSchema === 'object' && !Array.isArray(inputSchema);
  // Many servers leave `type` off a schema that is only an `anyOf`.
  const candidate = { ...rest, inputSchema: isObject ? { type: 'object', ...inputSchema } : inputSchema };
  const [issue] = specTypeSchemas.Tool['~standard'].validate(candidate).issues ?? [];
  // Earlier revisions put no argument in a header, so there a faulty declaration does no harm.
  if (!issue) return (isModern && headerDeclarationFault(inputSchema)) || (candidate as ServerToolDefinition);
  const path = issue.path?.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
  return `Its definition is malformed at ${path}: ${issue.message}.`;
}
