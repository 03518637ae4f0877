'use client';

import { CloudAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

/** One page's failure leaves the sidebar, and so every other page, at hand. */
export default function ConsoleError(): ReactNode {
  const t = useTranslations();
  return (
    <EmptyState
      isPage
      icon={<CloudAlert className="text-danger" />}
      title={t('shell.error.heading')}
      description={t('shell.error.description')}
    >
      <Button onClick={() => location.reload()}>{t('common.retry')}</Button>
    </EmptyState>
  );
}
