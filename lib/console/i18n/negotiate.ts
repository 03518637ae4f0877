import Negotiator from 'negotiator';
import { LOCALES, type Locale } from './locales';

const MAX_HEADER_LENGTH = 400;

/** A tag's language and likely script: zh-HK, zh-Hant and zh-TW are all `zh-Hant`, and zh-CN is not. */
function writingOf(tag: string): string | undefined {
  try {
    const { language, script } = new Intl.Locale(tag.trim().replaceAll('_', '-')).maximize();
    return `${language}-${script}`;
  } catch {
    return undefined;
  }
}

const BY_WRITING = new Map(LOCALES.map((locale) => [writingOf(locale), locale]));

/** The first of the `chosen` tags that Patchbay speaks, or else the first of the browser's. */
export function negotiate(chosen: string[], acceptLanguage: string | null): Locale {
  const headers = { 'accept-language': acceptLanguage?.slice(0, MAX_HEADER_LENGTH) };
  for (const tag of [...chosen, ...new Negotiator({ headers }).languages()]) {
    const locale = BY_WRITING.get(writingOf(tag));
    if (locale) return locale;
  }
  return 'en';
}
