import { withIntegersAsText } from '@/lib/platform/exact-json';
import { isObject } from '@/lib/platform/is-object';

export interface MirroredArgument {
  header: string;
  value: string | number | boolean;
}

/** From revision 2026-07-28 on: the arguments that their schema wants repeated in `Mcp-Param-*` headers. */
export function mirroredArguments(schema: unknown, value: unknown): MirroredArgument[] {
  if (!isObject(schema)) return [];
  const { 'x-mcp-header': declared, properties } = schema;
  if (isObject(value)) {
    return isObject(properties)
      ? Object.keys(value).flatMap((name) => mirroredArguments(properties[name], value[name]))
      : [];
  }
  if (typeof declared !== 'string') return [];
  // The protocol leaves out an integer past 2^53.
  const isMirrored =
    typeof value === 'number' ||
    typeof value === 'boolean' ||
    (typeof value === 'string' && withIntegersAsText(value) === value);
  return isMirrored ? [{ header: `Mcp-Param-${declared}`, value }] : [];
}
