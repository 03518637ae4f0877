'use server';

import { cookies } from 'next/headers';
import { consoleHost } from '@/lib/api/console-host';
import { LOCALE_COOKIE, LOCALES } from './locales';

const YEAR_SECONDS = 365 * 24 * 3600;

/** Setting a cookie makes Next.js draw the page again and forget the pages that it has kept. */
export async function chooseLanguage(locale: string): Promise<void> {
  if (!LOCALES.some((known) => known === locale)) return;
  (await cookies()).set(LOCALE_COOKIE, locale, {
    maxAge: YEAR_SECONDS,
    httpOnly: true,
    sameSite: 'lax',
    secure: consoleHost().publicUrl.startsWith('https:'),
  });
}
