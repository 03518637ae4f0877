'use client';

import { CloudAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { useErrorMessage } from '@/components/ui/use-error-message';

export function LoadFailure({ query }: { query: { error: unknown; refetch: () => unknown } }): ReactNode {
  const t = useTranslations('common');
  const messageOf = useErrorMessage();
  return (
    <div role="alert">
      <EmptyState icon={<CloudAlert />} title={t('loadFailed')} description={messageOf(query.error)}>
        <Button onClick={() => query.refetch()}>{t('retry')}</Button>
      </EmptyState>
    </div>
  );
}
