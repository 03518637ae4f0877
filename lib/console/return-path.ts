import type { SearchParams } from 'nuqs/server';

const HERE = 'http://console.invalid';

/** Where to go after signing in: a path of this console, never another site. */
export function safeReturnPath(wanted: unknown): string {
  const url = typeof wanted === 'string' && wanted.startsWith('/') ? URL.parse(wanted, HERE) : null;
  // `/.//host` resolves to the path `//host`, which a browser would read as a host again.
  if (url?.origin !== HERE || url.pathname.startsWith('//')) return '/';
  return url.pathname + url.search;
}

/** The redirect to sign-in puts the path in `next`, and leaves that page's own parameters beside it. */
export function returnPathOf({ next, ...others }: SearchParams): string {
  const url = new URL(safeReturnPath(next), HERE);
  for (const [name, value] of Object.entries(others)) {
    if (next && typeof value === 'string') url.searchParams.set(name, value);
  }
  return url.pathname + url.search;
}

export function invitationPath(token: string): string {
  return `/invite?${new URLSearchParams({ token })}`;
}
