import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { z } from 'zod';
import { transportOf } from '@/lib/mcp/transport-kind';
import { fieldError } from '@/lib/platform/errors';

export type ConfiguredServer = { name: string } & (
  | { url: string; headers: Record<string, string> }
  | { skipped: string }
);

const MAX_SERVERS = 100;
const serversSchema = z.record(z.string(), z.unknown()).optional().catch(undefined);
const holderSchema = z.object({ mcpServers: serversSchema, servers: serversSchema });
const fileSchema = holderSchema.extend({ mcp: holderSchema.optional().catch(undefined) }).catch({});

const textSchema = z.string().trim().nullish();
const entrySchema = z.object({
  url: textSchema,
  serverUrl: textSchema,
  httpUrl: textSchema,
  type: textSchema,
  transport: textSchema.catch(undefined),
  command: z.unknown().optional(),
  headers: z.record(z.string(), z.string()).nullish(),
  disabled: z.boolean().nullish(),
});

/** The servers in an `mcp.json`, in any of the dialects that MCP clients write. Nothing in it is ever run. */
export function readMcpJson(text: string): ConfiguredServer[] {
  const source = text.trimStart();
  const errors: ParseError[] = [];
  const file = fileSchema.parse(parseShallow(source, errors));
  if (errors[0]) {
    const line = text.slice(0, text.length - source.length + errors[0].offset).split(/\r\n?|\n/).length;
    throw fieldError(
      'config',
      `That is not valid JSON: ${printParseErrorCode(errors[0].error)} on line ${line}.`,
    );
  }
  const servers = Object.entries({ ...file.mcp?.servers, ...file.servers, ...file.mcpServers });
  if (servers.length === 0)
    throw fieldError('config', 'No servers were found under "mcpServers" or "servers".');
  if (servers.length > MAX_SERVERS)
    throw fieldError('config', `Import at most ${MAX_SERVERS} servers at a time.`);
  return servers.map(([name, entry]) => ({ name: name.trim(), ...readEntry(entry) }));
}

function parseShallow(source: string, errors: ParseError[]): unknown {
  try {
    return parse(source, errors, { allowTrailingComma: true });
  } catch {
    throw fieldError('config', 'That JSON is nested too deeply to be an mcp.json.');
  }
}

function readEntry(given: unknown): { url: string; headers: Record<string, string> } | { skipped: string } {
  const parsed = entrySchema.safeParse(given);
  if (!parsed.success)
    return { skipped: `Its ${parsed.error.issues[0]?.path.join('.') || 'entry'} has the wrong type.` };
  const entry = parsed.data;
  const url = entry.httpUrl || entry.serverUrl || entry.url;
  const headers = entry.headers ?? {};
  const type = (entry.type ?? entry.transport ?? '').toLowerCase().replace(/[-_]/g, '');

  if (!url)
    return {
      skipped: entry.command
        ? 'It launches a command, which Patchbay never does. Give its remote URL.'
        : 'It has no URL.',
    };
  if (entry.disabled) return { skipped: 'It is marked as disabled.' };
  if (!['', 'http', 'streamablehttp', 'sse', 'remote'].includes(type))
    return { skipped: `Its type "${entry.type ?? entry.transport}" is not supported.` };
  const placeholder = /\$\{[^{}]*\}/.exec([url, ...Object.values(headers)].join(' '))?.[0];
  if (placeholder)
    return { skipped: `It uses ${placeholder}, which Patchbay cannot fill in. Put the value in its place.` };

  const parsedUrl = URL.parse(url);
  if (type !== 'sse' || !parsedUrl || transportOf(parsedUrl) === 'sse') return { url, headers };
  parsedUrl.search += `${parsedUrl.search ? '&' : ''}transport=sse`;
  return { url: parsedUrl.href, headers };
}
