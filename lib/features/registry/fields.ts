import { fieldError } from '@/lib/platform/errors';
import { parseUrl } from '../urls';

const RESERVED_PARAMETERS = new Set(
  'state redirect_uri client_id client_secret code_challenge code_challenge_method code_verifier response_type response_mode request request_uri scope resource'.split(
    ' ',
  ),
);

export function webUrl(text: string, field: string): URL {
  const url = parseUrl(text, field);
  if (!/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw fieldError(field, 'Give an https:// URL, without a user name or password.', 'URL_NOT_ALLOWED');
  }
  return url;
}

/** Providers compare an issuer character for character, so one that has its scheme is kept as typed. */
export function issuerUrl(text: string, field: string): string {
  const url = webUrl(text, field);
  if (url.search) throw fieldError(field, 'An issuer has no query.');
  return /^https?:\/\/[^/]/.test(text) ? text : url.href.replace(/\/$/, '');
}

/** An origin goes into a header as it is, so only what a host name can hold is let through. */
export function cardOrigin(text: string, field: string): string {
  const url = parseUrl(text.trim(), field);
  const isPlain = /^https:\/\/[a-z0-9-]+(\.[a-z0-9-]+)*(:\d+)?$/.test(url.origin);
  if (isPlain && url.href === `${url.origin}/`) return url.origin;
  throw fieldError(
    field,
    `"${text.slice(0, 80)}" is not an https:// origin. Give one such as https://cdn.example.com, with no path and no wildcard.`,
  );
}

export function authorizeParameters(given: Record<string, string>, field: string): Record<string, string> {
  const parameters = Object.entries(given).map(([name, value]): [string, string] => [
    name.trim(),
    value.trim(),
  ]);
  for (const [name] of parameters) {
    if (!/^[\w.:-]{1,100}$/.test(name))
      throw fieldError(field, `"${name.slice(0, 40)}" is not a parameter name.`);
    if (RESERVED_PARAMETERS.has(name.toLowerCase()))
      throw fieldError(field, `Patchbay sets "${name}" itself, so it cannot be given here.`);
  }
  return Object.fromEntries(parameters);
}
