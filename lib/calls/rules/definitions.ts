import { createHash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';
import type { ServerToolDefinition } from '@/lib/mcp/types';

/** The part of a definition that an admin accepts by enabling it. */
export function pinOf({
  name,
  description,
  inputSchema,
  annotations,
}: ServerToolDefinition): ServerToolDefinition {
  return { name, description, inputSchema, annotations };
}

/** The same for two definitions that differ only in the order of their keys. */
export function definitionHash({ description, inputSchema, annotations }: ServerToolDefinition): string {
  const text = stringify([description ?? '', inputSchema, annotations ?? {}]);
  return createHash('sha256').update(text).digest('hex');
}
