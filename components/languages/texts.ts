import type { Messages } from 'next-intl';
import type { ReactNode } from 'react';
import type { Locale } from '@/lib/console/i18n/locales';
import type { Reword } from '@/lib/console/i18n/reword';

/** All that the console says in one language. */
export interface Texts {
  locale: Locale;
  messages: Messages;
  reword: Reword;
}

export interface WithTexts {
  children: (texts: Texts) => ReactNode;
}
