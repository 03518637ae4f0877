import { fieldError, type PatchbayError } from '@/lib/platform/errors';
import { roleCovers } from './members/roles';
import type { Actor } from './scope';

/** A URL as people paste it: without a scheme it means https. Whether it may be reached is the guard's business. */
export function parseUrl(text: string, field: string): URL {
  const url = /\s/.test(text)
    ? null
    : URL.parse(/^[a-z][a-z0-9+.-]*:(?!\d)/i.test(text) ? text : `https://${text}`);
  if (!url)
    throw fieldError(
      field,
      'That is not a URL. It should look like https://example.com/path, with no spaces.',
    );
  url.hash = '';
  return url;
}

/** A URL often holds a key, so only admins see more than its origin. */
export function urlFor(actor: Actor, url: URL): string {
  return roleCovers(actor.role, 'admin') ? url.href : url.origin;
}

export function originMoved(field: string, what: string, to: string): PatchbayError {
  return fieldError(
    field,
    `The stored ${what} will not be sent to ${to}, which is another origin. Enter the ${what} again, or send null for none.`,
  );
}
