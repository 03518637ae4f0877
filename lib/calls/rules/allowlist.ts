import { z } from 'zod';
import { cardUriOf } from '@/lib/mcp/cards';
import type { ServerListing, ServerToolDefinition } from '@/lib/mcp/types';
import type { AllowPolicy, Audience, Caller, CatalogEntry, ToolCatalog, ToolTarget } from '../types';
import { definitionHash, pinOf } from './definitions';
import { isDestructive, isSafeToResend } from './words';

const AUDIENCES: Audience[] = ['model', 'app'];
const visibilitySchema = z.object({ ui: z.object({ visibility: z.array(z.unknown()) }) });

function visibilityOf(definition: ServerToolDefinition): Audience[] {
  const declared = definition._meta && visibilitySchema.safeParse(definition._meta).data?.ui.visibility;
  return declared ? AUDIENCES.filter((audience) => declared.includes(audience)) : AUDIENCES;
}

function isCoveredByAll(definition: ServerToolDefinition, holdDestructiveTools: boolean): boolean {
  return !(holdDestructiveTools && isDestructive(definition));
}

/** The names to store when an allowlist is omitted or empty. */
export function snapshotNames(listing: ServerListing, holdDestructiveTools: boolean): string[] {
  return listing.definitions
    .filter((listed) => isCoveredByAll(listed, holdDestructiveTools))
    .map(({ name }) => name);
}

function judge(
  listed: ServerToolDefinition,
  policy: AllowPolicy,
  own: ToolCatalog | undefined,
): CatalogEntry {
  const isNamed = policy.allowedTools?.has(listed.name) ?? false;
  const pin = isNamed ? policy.pins.get(listed.name) : undefined;
  const differs = pin !== undefined && definitionHash(pin) !== definitionHash(listed);
  // While the organization still sees what it accepted, the difference is a person's own view and not a change.
  const changed = differs && own?.entries.get(listed.name)?.changed !== false;
  const definition = changed && policy.onDefinitionChange === 'hold' ? { ...listed, ...pinOf(pin) } : listed;
  return {
    name: listed.name,
    definition,
    listed,
    enabled: policy.allowedTools ? isNamed : isCoveredByAll(listed, policy.holdDestructiveTools),
    changed,
    withheld: differs && isDestructive(listed) && !isDestructive(pin),
    // While the accepted and the listed definition disagree, the more careful reading wins.
    destructive: isDestructive(listed) || isDestructive(definition),
    safeToResend: isSafeToResend(listed) && isSafeToResend(definition),
    visibility: visibilityOf(listed),
    cardUri: cardUriOf(listed._meta),
  };
}

/** `own` is the organization's catalog, when the listing is a person's. */
export function judgeListing(
  { definitions, malformed, warnings }: ServerListing,
  policy: AllowPolicy,
  own?: ToolCatalog,
): ToolCatalog {
  return {
    entries: new Map(definitions.map((listed) => [listed.name, judge(listed, policy, own)])),
    malformed,
    warnings,
  };
}

const notEnabled = (name: string): string =>
  `"${name}" is not enabled on this tool. An admin can enable it in the tool's allowlist.`;

function selectionRefusal(name: string, { selection }: Pick<Caller, 'selection'>): string | null {
  return selection && !selection.includes(name) ? `"${name}" is not selected for this agent.` : null;
}

/** What can be refused without asking the server anything. */
export function refusalByName(target: ToolTarget, name: string, caller: Caller): string | null {
  if (!target.isActive) return `The tool "${target.displayName}" is switched off.`;
  if (target.allowedTools && !target.allowedTools.has(name)) return notEnabled(name);
  return selectionRefusal(name, caller);
}

/** Why this caller may not call a server tool, or null when it may. */
export function refusalFor(
  entry: CatalogEntry,
  caller: Pick<Caller, 'selection' | 'audience'>,
): string | null {
  if (!entry.enabled) return notEnabled(entry.name);
  if (entry.withheld)
    return `"${entry.name}" has turned destructive. It is withheld until an admin accepts the change.`;
  if (caller.audience && !entry.visibility.includes(caller.audience)) {
    return `The server does not let ${caller.audience === 'app' ? 'cards' : 'the model'} call "${entry.name}".`;
  }
  return selectionRefusal(entry.name, caller);
}
