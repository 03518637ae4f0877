import { createTranslator } from 'next-intl';
import english from '@/messages/en/errors.json';
import type { Locale } from './locales';
import { createReader } from './sentences';

/** Puts what the server said in the reader's language. Words that are not Patchbay's stay as they are. */
export type Reword = (text: string) => string;

const read = createReader(english);

export function createReword(locale: Locale, messages: Record<string, string>): Reword {
  const t = createTranslator({ locale, messages });
  return (text) => {
    const { sentences, rest } = read(text);
    const worded = sentences.map(({ prefix, key, values }) => prefix + t(key, values));
    // No space follows a full-width stop.
    return [...worded, rest].reduce((all, next) =>
      !next || all.endsWith('。') ? all + next : `${all} ${next}`,
    );
  };
}
