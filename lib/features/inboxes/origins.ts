import { fieldError } from '@/lib/platform/errors';
import { parseUrl } from '../urls';

const PLAIN_ORIGIN = /^https?:\/\/[a-z0-9-]+(\.[a-z0-9-]+)*(:\d+)?$/;
const THIS_MACHINE = /^((.+\.)?localhost|127(\.\d+){3})$/;

/**
 * The origin of a site, from its address or that of any of its pages. It goes into a header as it is, so only
 * what a host name can hold is let through.
 */
export function siteOrigin(text: string, field: string): string {
  const typed = text.trim();
  const url = parseUrl(/^(localhost|127\.0\.0\.1)(:|\/|$)/i.test(typed) ? `http://${typed}` : typed, field);
  const shown = `"${typed.slice(0, 80)}"`;
  if (!PLAIN_ORIGIN.test(url.origin) || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw fieldError(
      field,
      `${shown} is not the origin of a site. Give one such as https://shop.example.com, with no wildcard.`,
    );
  }
  if (url.protocol === 'http:' && !THIS_MACHINE.test(url.hostname)) {
    throw fieldError(
      field,
      `${shown} would carry tokens unencrypted. Use https://, or http:// for localhost only.`,
    );
  }
  return url.origin;
}
