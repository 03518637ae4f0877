import { NextIntlClientProvider } from 'next-intl';
import type { ReactNode } from 'react';
import { RewordContext } from '@/components/ui/server-text';
import { createReword } from '@/lib/console/i18n/reword';
import { zhTW } from '@/messages/zh-TW';
import errors from '@/messages/zh-TW/errors.json';

const reword = createReword('zh-TW', errors);

export function Chinese({ children }: { children: ReactNode }): ReactNode {
  return (
    <NextIntlClientProvider locale="zh-TW" messages={zhTW}>
      <RewordContext value={reword}>{children}</RewordContext>
    </NextIntlClientProvider>
  );
}
