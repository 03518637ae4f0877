'use client';

import { useQueryClient } from '@tanstack/react-query';
import { CloudAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { useErrorMessage } from '@/components/ui/use-error-message';

export function LoadFailure({ query }: { query: { error: unknown; refetch: () => unknown } }): ReactNode {
  const t = useTranslations('common');
  const messageOf = useErrorMessage();
  const client = useQueryClient();
  function retry(): void {
    query.refetch();
    // What failed together, as in an outage, comes back with one click.
    void client.refetchQueries(
      { type: 'active', predicate: ({ state, meta }) => state.status === 'error' && !meta?.manual },
      { cancelRefetch: false },
    );
  }
  return (
    <div role="alert">
      <EmptyState
        icon={<CloudAlert className="text-danger" />}
        title={t('loadFailed')}
        description={messageOf(query.error)}
      >
        <Button onClick={retry}>{t('retry')}</Button>
      </EmptyState>
    </div>
  );
}
