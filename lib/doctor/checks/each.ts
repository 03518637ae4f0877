import { judgeListing } from '@/lib/calls/rules/allowlist';
import type { ToolCatalog } from '@/lib/calls/types';
import { referenceProblems } from '@/lib/chat/schema/growth';
import type { ServerListing, ServerToolDefinition } from '@/lib/mcp/types';
import type { Evidence } from '../evidence/gather';
import { flatMapInSteps, type Steps } from '../steps';
import { unseen, type Fault, type Skipped } from './check';

const EVERYTHING = {
  allowedTools: null,
  pins: new Map(),
  onDefinitionChange: 'follow',
  holdDestructiveTools: false,
} as const;

const catalogs = new WeakMap<ServerListing, ToolCatalog['entries']>();

function entriesOf(listing: ServerListing): ToolCatalog['entries'] {
  const entries = catalogs.get(listing) ?? judgeListing(listing, EVERYTHING).entries;
  catalogs.set(listing, entries);
  return entries;
}

/** Why each server tool is skipped whose references cannot be inlined. */
export function uninlinable(listing: ServerListing): ReadonlyMap<string, string> {
  return referenceProblems(entriesOf(listing));
}

/** Advice on what a model reads does not concern a server tool that is skipped, or that only cards may call. */
export function seenByModel(listing: ServerListing): ServerToolDefinition[] {
  const skipped = uninlinable(listing);
  return [...entriesOf(listing).values()]
    .filter(({ name, visibility }) => visibility.includes('model') && !skipped.has(name))
    .map(({ listed }) => listed);
}

/** A check of one server tool at a time. Each fault gets that one's name as its subject. */
export function eachServerTool<Name>(
  among: (listing: ServerListing) => ServerToolDefinition[],
  check: (definition: ServerToolDefinition) => Fault<Name>[],
): (evidence: Evidence) => Steps<Fault<Name>[]> | Skipped {
  return (evidence) => {
    if (!evidence.listing) return unseen(evidence);
    const definitions = among(evidence.listing);
    if (definitions.length === 0) return { skipped: 'noServerTools' };
    return flatMapInSteps(definitions, (definition) =>
      check(definition).map((fault) => ({ ...fault, subject: definition.name })),
    );
  };
}

export const all = ({ definitions }: ServerListing): ServerToolDefinition[] => definitions;
