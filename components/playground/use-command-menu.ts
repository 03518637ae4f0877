import { useId, useMemo, useState, type AriaAttributes, type KeyboardEvent } from 'react';
import type { CatalogEntry, CatalogQuery } from './catalog';
import { commandWords, matchCommands } from './match-commands';

const LISTED = 50;

export interface CommandMenu {
  id: string;
  open: boolean;
  entries: CatalogEntry[];
  unlisted: number;
  active: number;
  activate: (index: number) => void;
  /** For the text box, which keeps the focus while the menu is open. */
  control: AriaAttributes & { onKeyDown: (event: KeyboardEvent) => void };
}

/** The list that a leading slash opens. `onPick` gets null when the user leaves it. */
export function useCommandMenu(
  draft: string,
  catalog: CatalogQuery,
  onPick: (entry: CatalogEntry | null) => void,
): CommandMenu {
  const id = useId();
  const [cursor, setCursor] = useState({ draft, index: 0 });
  const all = catalog.data?.results;
  const matches = useMemo(() => {
    const words = commandWords(draft);
    return words && matchCommands(all ?? [], words);
  }, [all, draft]);
  const entries = matches?.slice(0, LISTED) ?? [];
  // With nothing to offer, "/etc/hosts is missing" is a message like any other.
  const open = matches !== null && (matches.length > 0 || !/\S\s+\S/.test(draft));
  const active = cursor.draft === draft && cursor.index < entries.length ? cursor.index : 0;
  const activate = (index: number): void => setCursor({ draft, index });

  function onKeyDown(event: KeyboardEvent): void {
    if (!open || event.shiftKey) return;
    const entry = entries[active];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === 'Escape') onPick(null);
    else if (step && entry) {
      const index = (active + step + entries.length) % entries.length;
      activate(index);
      document.getElementById(`${id}-${index}`)?.scrollIntoView({ block: 'nearest' });
    } else if (entry && (event.key === 'Enter' || event.key === 'Tab')) onPick(entry);
    else if (event.key !== 'Enter') return;
    event.preventDefault();
  }

  const lists = entries.length > 0;
  return {
    id,
    open,
    entries,
    unlisted: (matches?.length ?? 0) - entries.length,
    active,
    activate,
    control: {
      onKeyDown,
      'aria-autocomplete': 'list',
      'aria-controls': lists ? id : undefined,
      'aria-activedescendant': lists ? `${id}-${active}` : undefined,
    },
  };
}
