import { PatchbayError } from '@/lib/platform/errors';
import { formatBytes, LIMITS } from '@/lib/platform/limits';
import { refusalByName, refusalFor } from './rules/allowlist';
import type { CallRequest, CatalogEntry, ToolCatalog } from './types';

/** Throws what can be refused without asking the server anything. */
export function checkRequest(request: CallRequest, argumentsJson: string | undefined): void {
  const refusal = refusalByName(request.target, request.name, request.caller);
  if (refusal) throw new PatchbayError('TOOL_NOT_ALLOWED', refusal);
  if (argumentsJson === undefined) {
    throw new PatchbayError(
      'BAD_REQUEST',
      `The arguments are nested over the limit of ${LIMITS.jsonDepth} levels.`,
    );
  }
  if (Buffer.byteLength(argumentsJson) > LIMITS.argumentBytes) {
    throw new PatchbayError(
      'PAYLOAD_TOO_LARGE',
      `The arguments are over the limit of ${formatBytes(LIMITS.argumentBytes)}.`,
    );
  }
}

export function permittedEntry(catalog: ToolCatalog, { name, caller }: CallRequest): CatalogEntry {
  const entry = catalog.entries.get(name);
  if (!entry) {
    const reason = catalog.malformed.find((skipped) => skipped.name === name)?.reason;
    throw new PatchbayError(
      'TOOL_NOT_ALLOWED',
      reason ? `"${name}" is skipped. ${reason}` : `The server lists no tool named "${name}".`,
    );
  }
  const refusal = refusalFor(entry, caller);
  if (refusal) throw new PatchbayError('TOOL_NOT_ALLOWED', refusal);
  return entry;
}
