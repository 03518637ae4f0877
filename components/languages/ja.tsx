import { NextIntlClientProvider } from 'next-intl';
import type { ReactNode } from 'react';
import { RewordContext } from '@/components/ui/server-text';
import { createReword } from '@/lib/console/i18n/reword';
import { ja } from '@/messages/ja';
import errors from '@/messages/ja/errors.json';

const reword = createReword('ja', errors);

export function Japanese({ children }: { children: ReactNode }): ReactNode {
  return (
    <NextIntlClientProvider locale="ja" messages={ja}>
      <RewordContext value={reword}>{children}</RewordContext>
    </NextIntlClientProvider>
  );
}
