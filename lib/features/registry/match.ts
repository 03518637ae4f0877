const segmentsOf = (url: URL): string[] => url.pathname.split('/').filter(Boolean);

/** Same origin and whole path segments. A final slash and the query make no difference. */
export function isPrefixOf(prefix: URL, url: URL): boolean {
  const segments = segmentsOf(url);
  return (
    prefix.origin === url.origin && segmentsOf(prefix).every((segment, index) => segment === segments[index])
  );
}

/** The entry whose URL is the longest prefix of this one. */
export function matchEntry<Entry extends { url: URL }>(entries: readonly Entry[], url: URL): Entry | null {
  const matches = entries.filter((entry) => isPrefixOf(entry.url, url));
  return matches.toSorted((a, b) => segmentsOf(b.url).length - segmentsOf(a.url).length)[0] ?? null;
}
