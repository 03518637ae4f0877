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
  /** Opens the whole list beside whatever has been typed, or closes it. */
  toggle: () => void;
  /** Null leaves the list without a choice. */
  pick: (entry: CatalogEntry | null) => void;
  /** For the text box, which keeps the focus while the menu is open. */
  control: AriaAttributes & { onKeyDown: (event: KeyboardEvent) => void };
}

/** The list that a leading slash opens. */
export function useCommandMenu(
  { text: draft, edit }: { text: string; edit: (text: string) => void },
  catalog: CatalogQuery,
  onPick: (entry: CatalogEntry) => void,
): CommandMenu {
  // The draft beside which the list was opened without a slash. Typing on closes it.
  const [openedAt, setOpenedAt] = useState<string | null>(null);
  if (openedAt !== null && openedAt !== draft) setOpenedAt(null);
  const id = useId();
  const [cursor, setCursor] = useState({ draft, index: 0 });
  const all = catalog.data?.results;
  const matches = useMemo(() => {
    const words = openedAt === null ? commandWords(draft) : [];
    return words && matchCommands(all ?? [], words);
  }, [all, draft, openedAt]);
  const entries = matches?.slice(0, LISTED) ?? [];
  // With nothing to offer, "/etc/hosts is missing" is a message like any other.
  const open = matches !== null && (openedAt !== null || matches.length > 0 || !/\S\s+\S/.test(draft));
  const active = cursor.draft === draft && cursor.index < entries.length ? cursor.index : 0;
  const activate = (index: number): void => setCursor({ draft, index });

  function pick(entry: CatalogEntry | null): void {
    if (openedAt === null && open) edit('');
    setOpenedAt(null);
    if (entry) onPick(entry);
  }

  function toggle(): void {
    if (open) pick(null);
    else if (draft.trim() === '') edit('/');
    else setOpenedAt(draft);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!open || event.shiftKey) return;
    const entry = entries[active];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === 'Escape') pick(null);
    else if (step && entry) {
      const index = (active + step + entries.length) % entries.length;
      activate(index);
      document.getElementById(`${id}-${index}`)?.scrollIntoView({ block: 'nearest' });
    } else if (entry && (event.key === 'Enter' || event.key === 'Tab')) pick(entry);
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
    toggle,
    pick,
    control: {
      onKeyDown,
      'aria-autocomplete': 'list',
      'aria-controls': lists ? id : undefined,
      'aria-activedescendant': lists ? `${id}-${active}` : undefined,
    },
  };
}
