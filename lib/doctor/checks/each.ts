import { judgeListing } from '@/lib/calls/rules/allowlist';
import type { ServerListing, ServerToolDefinition } from '@/lib/mcp/types';
import type { Evidence } from '../evidence/gather';
import { unseen, type Fault, type Skipped } from './check';

const EVERYTHING = {
  allowedTools: null,
  pins: new Map(),
  onDefinitionChange: 'follow',
  holdDestructiveTools: false,
} as const;

/** Advice on what a model reads does not concern a server tool that only cards may call. */
export function seenByModel(listing: ServerListing): ServerToolDefinition[] {
  return [...judgeListing(listing, EVERYTHING).entries.values()]
    .filter(({ visibility }) => visibility.includes('model'))
    .map(({ listed }) => listed);
}

/** A check of one server tool at a time. Each fault gets that one's name as its subject. */
export function eachServerTool<Name>(
  among: (listing: ServerListing) => ServerToolDefinition[],
  check: (definition: ServerToolDefinition) => Fault<Name>[],
): (evidence: Evidence) => Fault<Name>[] | Skipped {
  return (evidence) => {
    if (!evidence.listing) return unseen(evidence);
    const definitions = among(evidence.listing);
    if (definitions.length === 0) return { skipped: 'noServerTools' };
    return definitions.flatMap((definition) =>
      check(definition).map((fault) => ({ ...fault, subject: definition.name })),
    );
  };
}

export const all = ({ definitions }: ServerListing): ServerToolDefinition[] => definitions;
