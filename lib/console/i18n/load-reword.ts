import type { Locale } from './locales';
import type { Reword } from './reword';

const ERRORS = {
  'zh-TW': () => import('@/messages/zh-TW/errors.json'),
  ja: () => import('@/messages/ja/errors.json'),
};

/** A reader of English needs no templates, and a reader of one language not those of another. */
export async function loadReword(locale: Locale): Promise<Reword> {
  if (locale === 'en') return (text) => text;
  const [{ createReword }, messages] = await Promise.all([import('./reword'), ERRORS[locale]()]);
  return createReword(locale, messages.default);
}
