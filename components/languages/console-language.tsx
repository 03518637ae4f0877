'use client';

import { useLocale } from 'next-intl';
import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';

const PROVIDERS = {
  en: dynamic(() => import('./en').then(({ English }) => English)),
  'zh-TW': dynamic(() => import('./zh-tw').then(({ Chinese }) => Chinese)),
  ja: dynamic(() => import('./ja').then(({ Japanese }) => Japanese)),
};

/** The console's texts come as one script for each language. A browser keeps it, so no page has to carry them. */
export function ConsoleLanguage({ children }: { children: ReactNode }): ReactNode {
  const Provider = PROVIDERS[useLocale()];
  return <Provider>{children}</Provider>;
}
