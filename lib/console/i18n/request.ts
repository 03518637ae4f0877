import { getRequestConfig } from 'next-intl/server';
import { cookies, headers } from 'next/headers';
import { WIDGET_LOCALES_HEADER } from '@/lib/api/console-host';
import { en } from '@/messages/en';
import { ja } from '@/messages/ja';
import { zhTW } from '@/messages/zh-TW';
import { LOCALE_COOKIE, type Locale as OwnLocale } from './locales';
import { negotiate } from './negotiate';

const MESSAGES = { en, 'zh-TW': zhTW, ja } satisfies Record<OwnLocale, object>;

declare module 'next-intl' {
  interface AppConfig {
    Locale: OwnLocale;
    Messages: typeof en;
  }
}

export default getRequestConfig(async () => {
  const given = await headers();
  // The widget follows the site around it, and never the console's cookie.
  const chosen = given.get(WIDGET_LOCALES_HEADER) ?? (await cookies()).get(LOCALE_COOKIE)?.value;
  const locale = negotiate(chosen ? chosen.split(',', 4) : [], given.get('accept-language'));
  // The server cannot know the reader's zone; `DateTime` switches to it in the browser.
  return { locale, messages: MESSAGES[locale], timeZone: 'UTC' };
});
