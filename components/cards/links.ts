const OPENABLE = new Set(['https:', 'http:', 'tel:', 'mailto:']);

function parse(url: unknown): URL | null {
  return typeof url === 'string' && URL.canParse(url) ? new URL(url) : null;
}

/** An untrusted link as it may be opened: absolute, of a harmless kind, and without credentials. */
export function safeLink(url: unknown): string | null {
  const link = parse(url);
  if (!link || !OPENABLE.has(link.protocol)) return null;
  link.username = '';
  link.password = '';
  return link.href;
}

/** Null for what a CSP reports that is not on the network, such as `eval` and `blob`. */
export function networkOrigin(url: unknown): string | null {
  const origin = parse(url)?.origin ?? '';
  return /^(http|ws)s?:/.test(origin) ? origin : null;
}

/** False when the link is refused, or the browser blocks the tab. */
export function openLink(url: unknown): boolean {
  const link = safeLink(url);
  // With `noopener` a blocked tab cannot be told from an opened one, so the tie is cut by hand.
  const tab = link && window.open('', '_blank');
  if (!tab) return false;
  tab.opener = null;
  const anchor = Object.assign(tab.document.createElement('a'), { href: link, rel: 'noreferrer' });
  tab.document.body.appendChild(anchor).click();
  return true;
}

/** As the registry would store it, or null for what it refuses: a wildcard, a path, or another scheme than https. */
export function allowableOrigin(text: string): string | null {
  const url = parse(text);
  return url && /^https:\/\/[a-z0-9.-]+(:\d+)?\/$/.test(url.href) ? url.origin : null;
}
