import { snapshotNames } from '@/lib/calls/rules/allowlist';
import type { AllowPolicy, ToolCatalog } from '@/lib/calls/types';
import type { ServerListing, ServerToolDefinition } from '@/lib/mcp/types';
import { jsonOrNull } from '@/lib/platform/database/client';
import type { Prisma } from '@/lib/platform/database/generated/client';
import { pinsColumn } from './store';

export function listingOf({ entries, malformed, warnings }: ToolCatalog): ServerListing {
  return { definitions: [...entries.values()].map(({ listed }) => listed), malformed, warnings };
}

/** Keeps the pins of names that stay enabled, and pins the others as the server lists them now. */
export function pinsFor(
  policy: AllowPolicy,
  listing: ServerListing | undefined,
): Map<string, ServerToolDefinition> {
  const candidates = [...(listing?.definitions ?? []), ...policy.pins.values()];
  return new Map(
    candidates.filter(({ name }) => policy.allowedTools?.has(name)).map((pin) => [pin.name, pin]),
  );
}

/** The policy after an admin gave `mcpAllowedTools`. Without a listing, `[]` is stored as it is. */
export function withAllowlist(
  policy: AllowPolicy,
  given: readonly string[] | null,
  listing: ServerListing | undefined,
): AllowPolicy {
  const listedNames = new Set(listing?.definitions.map(({ name }) => name));
  const names =
    given?.length === 0 && listing
      ? snapshotNames(listing, policy.holdDestructiveTools)
      : given?.map((name) => (listedNames.has(name) ? name : name.trim()));
  const next = { ...policy, allowedTools: names ? new Set(names) : null };
  return { ...next, pins: pinsFor(next, listing) };
}

export function allowlistColumns(
  { allowedTools, pins }: AllowPolicy,
  listing: ServerListing | undefined,
): Pick<Prisma.ToolUncheckedCreateInput, 'allowedTools' | 'pinnedDefinitions'> & { seenNames?: string[] } {
  return {
    allowedTools: jsonOrNull(allowedTools && [...allowedTools]),
    pinnedDefinitions: pinsColumn(pins),
    ...(listing && { seenNames: [...listing.definitions, ...listing.malformed].map(({ name }) => name) }),
  };
}

/** The snapshot of a server that lists nothing harmless is empty, and that must never come to mean more. */
export function isEmptySnapshot({ allowedTools }: AllowPolicy, listing: ServerListing | undefined): boolean {
  return allowedTools?.size === 0 && Boolean(listing?.definitions.length);
}
