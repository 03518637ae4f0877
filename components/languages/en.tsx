import { NextIntlClientProvider } from 'next-intl';
import type { ReactNode } from 'react';
import { en } from '@/messages/en';

export function English({ children }: { children: ReactNode }): ReactNode {
  return (
    <NextIntlClientProvider locale="en" messages={en}>
      {children}
    </NextIntlClientProvider>
  );
}
