import { categoryOf, isDestructive } from '@/lib/calls/rules/words';
import type { ServerToolDefinition } from '@/lib/mcp/types';
import { isInNetworks, parseNetwork } from '@/lib/platform/http/addresses';

export const LOOPBACK = ['127.0.0.0/8', '::1'].flatMap((text) => {
  const network = parseNetwork(text);
  return network ? [network] : [];
});

export function isLoopback(address: string): boolean {
  return isInNetworks(address, LOOPBACK);
}

export function mayWrite(definition: ServerToolDefinition): boolean {
  const isReadOnly = definition.annotations?.readOnlyHint;
  if (isDestructive(definition)) return true;
  return isReadOnly === undefined ? categoryOf(definition.name) === 'write' : !isReadOnly;
}
