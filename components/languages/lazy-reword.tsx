'use client';

import { useLocale } from 'next-intl';
import { useEffect, useState, type ReactNode } from 'react';
import { RewordContext, useReword } from '@/components/ui/server-text';
import { loadReword } from '@/lib/console/i18n/load-reword';
import type { Reword } from '@/lib/console/i18n/reword';

/** For the widget, which should open without waiting for the wording of errors. */
export function LazyReword({ children }: { children: ReactNode }): ReactNode {
  const locale = useLocale();
  const asItIs = useReword();
  const [loaded, setLoaded] = useState<{ reword: Reword }>();
  useEffect(() => {
    // If they cannot be had, errors stay in English.
    loadReword(locale).then((reword) => setLoaded({ reword }), reportError);
  }, [locale]);
  return <RewordContext value={loaded?.reword ?? asItIs}>{children}</RewordContext>;
}
