'use client';

import { NextIntlClientProvider, useLocale } from 'next-intl';
import dynamic from 'next/dynamic';
import { useLayoutEffect, useState, type ReactNode } from 'react';
import { RewordContext } from '@/components/ui/server-text';
import type { Texts } from './texts';

const SCRIPTS = {
  en: dynamic(() => import('./en').then(({ English }) => English)),
  'zh-TW': dynamic(() => import('./zh-tw').then(({ Chinese }) => Chinese)),
  ja: dynamic(() => import('./ja').then(({ Japanese }) => Japanese)),
};

function Adopt({ texts, onLoaded }: { texts: Texts; onLoaded: (texts: Texts) => void }): null {
  useLayoutEffect(() => onLoaded(texts), [texts, onLoaded]);
  return null;
}

/** The console's texts come as one script for each language. A browser keeps it, so no page has to carry them. */
export function ConsoleLanguage({ children }: { children: ReactNode }): ReactNode {
  const locale = useLocale();
  // Another parent would start the page afresh and lose what was typed, so a later language loads beside it.
  const [firstLocale] = useState(locale);
  const [adopted, setAdopted] = useState<Texts>();
  const First = SCRIPTS[firstLocale];
  const Chosen = SCRIPTS[locale];

  function speak({ reword, ...language }: Texts): ReactNode {
    return (
      <NextIntlClientProvider {...language}>
        <RewordContext value={reword}>{children}</RewordContext>
      </NextIntlClientProvider>
    );
  }
  return (
    <>
      <First>{(texts) => speak(adopted ?? texts)}</First>
      <Chosen>{(texts) => <Adopt texts={texts} onLoaded={setAdopted} />}</Chosen>
    </>
  );
}
