import { createHash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';
import type { ServerToolDefinition } from '@/lib/mcp/types';
import { restoreIntegers } from '@/lib/platform/exact-json';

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
  // Long integers count as rounded, which is how a pin may have been stored.
  const exact = restoreIntegers(text);
  return createHash('sha256')
    .update(exact === text ? text : stringify(JSON.parse(exact) as unknown[]))
    .digest('hex');
}
