interface Searchable {
  name: string;
  toolName: string;
  description: string;
}

const fold = (text: string): string => text.normalize('NFKC').toLowerCase();

/** The words after a leading slash, or null when the draft is an ordinary message. */
export function commandWords(draft: string): string[] | null {
  const text = fold(draft).trim();
  return text.startsWith('/') && !text.includes('\n') ? text.slice(1).split(/\s+/).filter(Boolean) : null;
}

/** Entries that hold every word, those whose name fits best first. */
export function matchCommands<Entry extends Searchable>(entries: Entry[], words: string[]): Entry[] {
  const [first = ''] = words;
  return entries
    .flatMap((entry) => {
      const name = fold(entry.name);
      const text = `${name} ${fold(entry.toolName)} ${fold(entry.description)}`;
      const rank = [name === first, name.startsWith(first), name.includes(first), true].indexOf(true);
      return words.every((word) => text.includes(word)) ? [{ entry, rank }] : [];
    })
    .toSorted((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry);
}
