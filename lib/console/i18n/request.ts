import { getRequestConfig } from 'next-intl/server';
import { en } from '@/messages/en';

/** A language is a directory under `messages/` and an entry here. */
const MESSAGES = { en } satisfies Record<string, typeof en>;

declare module 'next-intl' {
  interface AppConfig {
    Locale: keyof typeof MESSAGES;
    Messages: typeof en;
  }
}

export default getRequestConfig(() => {
  const locale = 'en';
  // The server cannot know the reader's zone; `DateTime` switches to it in the browser.
  return { locale, messages: MESSAGES[locale], timeZone: 'UTC' };
});
