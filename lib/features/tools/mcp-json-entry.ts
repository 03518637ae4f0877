import { z } from 'zod';
import { transportOf } from '@/lib/mcp/transport-kind';

interface Remote {
  url: string;
  headers: Record<string, string>;
  /** What the entry says that the tool will not. */
  caveat?: string;
}
export type Entry = Remote | { skipped: string };

const textSchema = z.string().trim().nullish();
const valuesSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String));
const flagSchema = z.union([z.boolean(), z.stringbool()]).nullish();
const entrySchema = z.looseObject({
  url: textSchema,
  serverUrl: textSchema,
  httpUrl: textSchema,
  type: textSchema,
  transport: textSchema.catch(undefined),
  transportType: textSchema.catch(undefined),
  args: z.array(z.string()).catch([]),
  env: valuesSchema.catch({}),
  headers: valuesSchema.nullish(),
  disabled: flagSchema,
  enabled: flagSchema,
});

const TYPES = new Set(['', 'http', 'streamablehttp', 'sse', 'remote']);
const PLACEHOLDER = /\$\{[^{}]*\}|\{(env|file):[^{}]*\}/;
/** Other clients' ways to switch server tools off. */
const TOOL_FILTERS = ['disabledTools', 'excludeTools', 'includeTools', 'enabledTools'];

export function looksLikeEntry(keys: string[]): boolean {
  return keys.some((key) => ['url', 'serverUrl', 'httpUrl', 'command'].includes(key));
}

/** Clients that only launch commands reach a remote server through `mcp-remote`, whose arguments say all that is needed. */
function bridgedBy({ args, env }: z.output<typeof entrySchema>): (Remote & { type: string }) | undefined {
  const at = args.findIndex((arg) => /^mcp-remote(@|$)/.test(arg));
  const own = args
    .slice(at + 1)
    .map((arg) =>
      arg.replace(
        /\$\{(\w+)\}/g,
        (whole, name: string) => (Object.hasOwn(env, name) ? env[name] : undefined) ?? whole,
      ),
    );
  const url = own.find((arg) => /^https?:\/\//i.test(arg));
  if (at < 0 || !url) return undefined;
  const valuesOf = (flag: string): string[] => own.filter((_arg, index) => own[index - 1] === flag);
  const headers = valuesOf('--header').map((line): [string, string] => {
    const [name = '', ...value] = line.split(':');
    return [name.trim(), value.join(':').trim()];
  });
  const type = valuesOf('--transport')[0]?.startsWith('sse') ? 'sse' : '';
  return { url, headers: Object.fromEntries(headers), type };
}

function overSse(url: string): string {
  const parsed = URL.parse(url);
  if (!parsed || transportOf(parsed) === 'sse') return url;
  parsed.search += `${parsed.search ? '&' : ''}transport=sse`;
  return parsed.href;
}

/** One server of an `mcp.json`, or why it cannot be a tool. */
export function readEntry(given: unknown): Entry {
  const parsed = entrySchema.safeParse(given);
  if (!parsed.success)
    return { skipped: `Its ${parsed.error.issues[0]?.path.join('.') || 'entry'} has the wrong type.` };
  const entry = parsed.data;
  const ownUrl = entry.httpUrl || entry.serverUrl || entry.url;
  const ownType = entry.type ?? entry.transport ?? entry.transportType ?? '';
  const remote = ownUrl ? { url: ownUrl, headers: entry.headers ?? {}, type: ownType } : bridgedBy(entry);
  if (!remote) {
    return {
      skipped: entry.command
        ? 'It launches a command, which Patchbay never does. Give its remote URL.'
        : 'It has no URL.',
    };
  }

  const { url, headers } = remote;
  const type = remote.type
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[-_. ]/g, '');
  if (entry.disabled || entry.enabled === false) return { skipped: 'It is marked as disabled.' };
  if (!TYPES.has(type)) return { skipped: `Its type "${remote.type}" is not supported.` };
  const placeholder = PLACEHOLDER.exec([url, ...Object.values(headers)].join(' '))?.[0];
  if (placeholder)
    return { skipped: `It uses ${placeholder}, which Patchbay cannot fill in. Put the value in its place.` };

  const filter = TOOL_FILTERS.find((key) => Array.isArray(entry[key]) && entry[key].length > 0);
  return {
    url: type === 'sse' ? overSse(url) : url,
    headers,
    ...(filter && { caveat: `Its "${filter}" was not imported. Check which server tools are enabled.` }),
  };
}
