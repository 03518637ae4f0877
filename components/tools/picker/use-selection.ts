import { useCallback, useMemo, useState } from 'react';
import type { ServerTool } from '@/lib/features/tools/schemas';
import { countChanges, savedNames, withEdits, type Edits } from './selection';

export interface Selection {
  saved: ReadonlySet<string>;
  /** What is saved, with the edits made since. */
  selected: ReadonlySet<string>;
  changes: number;
  choose: (names: string[], enabled: boolean) => void;
  discard: () => void;
  /** Forgets the edits, unless more were made since this selection was rendered. */
  settle: () => void;
}

const NO_EDITS: Edits = new Map();

/** Edits are kept apart from the allowlist, so that they survive a refresh and another admin's save. */
export function useSelection(allowlist: string[] | null, serverTools: ServerTool[]): Selection {
  const [edits, setEdits] = useState(NO_EDITS);
  const saved = useMemo(() => savedNames(allowlist, serverTools), [allowlist, serverTools]);
  const selected = useMemo(() => withEdits(saved, edits), [saved, edits]);
  const choose = useCallback((names: string[], enabled: boolean) => {
    setEdits((before) => new Map([...before, ...names.map((name) => [name, enabled] as const)]));
  }, []);
  return useMemo(
    () => ({
      saved,
      selected,
      changes: countChanges(saved, edits),
      choose,
      discard: () => setEdits(NO_EDITS),
      settle: () => setEdits((now) => (now === edits ? NO_EDITS : now)),
    }),
    [saved, selected, edits, choose],
  );
}
