import { Languages } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { chooseLanguage } from '@/lib/console/i18n/choose';
import { LANGUAGES, LOCALES } from '@/lib/console/i18n/locales';

/** A form, so that it works before the page's scripts have loaded. */
export function LanguageBar(): ReactNode {
  const t = useTranslations('common');
  const current = useLocale();
  return (
    <form aria-label={t('language')} className="flex items-center justify-center gap-1 text-muted-foreground">
      <Languages className="mr-1" />
      {LOCALES.map((locale) => (
        <button
          key={locale}
          type="submit"
          lang={locale}
          aria-pressed={locale === current}
          formAction={chooseLanguage.bind(null, locale)}
          className="h-8 rounded-md px-2 hover:bg-muted aria-pressed:font-medium aria-pressed:text-foreground"
        >
          {LANGUAGES[locale]}
        </button>
      ))}
    </form>
  );
}
