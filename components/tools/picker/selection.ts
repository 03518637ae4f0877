import type { ServerTool } from '@/lib/features/tools/schemas';

export const GROUPS = ['read', 'write', 'destructive'] as const;
export type Group = (typeof GROUPS)[number];

export const VIEWS = ['enabled', 'off', 'new', 'changed', 'card', 'skipped'] as const;
export type View = (typeof VIEWS)[number];

export type Edits = ReadonlyMap<string, boolean>;

export function groupOf({ destructive, category }: ServerTool): Group {
  return destructive ? 'destructive' : category;
}

/** A `null` allowlist stands for whatever the catalog marks as enabled. */
export function savedNames(allowlist: string[] | null, serverTools: ServerTool[]): Set<string> {
  return new Set(allowlist ?? serverTools.filter(({ enabled }) => enabled).map(({ name }) => name));
}

export function withEdits(saved: ReadonlySet<string>, edits: Edits): Set<string> {
  const names = new Set(saved);
  for (const [name, enabled] of edits) {
    if (enabled) names.add(name);
    else names.delete(name);
  }
  return names;
}

export function countChanges(saved: ReadonlySet<string>, edits: Edits): number {
  return [...edits].filter(([name, enabled]) => saved.has(name) !== enabled).length;
}

/** Counts only what the model is really offered. */
export function tokenTotal(serverTools: ServerTool[], selected: ReadonlySet<string>): number {
  return serverTools
    .filter(({ name, visibility }) => selected.has(name) && visibility.includes('model'))
    .filter(({ withheld, skippedReason }) => !withheld && !skippedReason)
    .reduce((total, { tokenCost }) => total + tokenCost, 0);
}

/** Every word must occur, in any order and letter case. */
export function matcher(search: string): (text: string) => boolean {
  const words = search.toLowerCase().split(/\s+/);
  return (text) => {
    const lower = text.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
}

export function isInView(serverTool: ServerTool, view: View | null, saved: ReadonlySet<string>): boolean {
  // By what is saved, so that a row does not vanish under the pointer that ticks it.
  const isEnabled = saved.has(serverTool.name);
  const { isNew, changed, hasCard, skippedReason } = serverTool;
  return (
    !view ||
    { enabled: isEnabled, off: !isEnabled, new: isNew, changed, card: hasCard, skipped: !!skippedReason }[
      view
    ]
  );
}
