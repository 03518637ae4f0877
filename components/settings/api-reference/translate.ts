import type { Locale } from '@/lib/console/i18n/locales';
import ja from '@/messages/api-reference/ja.json';
import zhTW from '@/messages/api-reference/zh-TW.json';

export type Translate = (text: string) => string;

/** By sentence, so that the ones added to every operation are translated once. */
export const CATALOGS: Record<Exclude<Locale, 'en'>, Record<string, string>> = { 'zh-TW': zhTW, ja };

export const sentencesOf = (text: string): string[] => text.split(/(?<=\.) /);

/** A text with a sentence that the catalog lacks stays in English, whole. */
export function translatorFor(locale: Locale): Translate {
  if (locale === 'en') return (text) => text;
  const catalog = new Map(Object.entries(CATALOGS[locale]));
  return (text) => {
    const sentences = sentencesOf(text).map((sentence) => catalog.get(sentence));
    return sentences.includes(undefined) ? text : sentences.join('');
  };
}
