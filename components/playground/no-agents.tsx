import { useMutation } from '@tanstack/react-query';
import { MessagesSquare } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useViewer } from '@/components/console/viewer';
import { Button, ButtonLink } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { EmptyState } from '@/components/ui/empty-state';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { useHydrated } from '@/components/ui/use-hydrated';
import { api } from '@/lib/console/api';

export function NoAgents(): ReactNode {
  const t = useTranslations('playground.noAgents');
  const messageOf = useErrorMessage();
  const isAdmin = useViewer().can('admin');
  const hydrated = useHydrated();
  const example = useMutation({ mutationFn: () => api.tools.addExample() });
  return (
    <EmptyState
      icon={<MessagesSquare />}
      title={t('title')}
      description={t(isAdmin ? 'admin' : 'other')}
      className="panel"
    >
      {isAdmin && (
        <>
          <Button
            variant="primary"
            disabled={!hydrated}
            loading={example.isPending}
            onClick={() => example.mutate()}
          >
            {t('example')}
          </Button>
          <ButtonLink href="/agents?new=1">{t('create')}</ButtonLink>
        </>
      )}
      {example.isError && (
        <Callout tone="danger" className="basis-full text-left">
          {messageOf(example.error)}
        </Callout>
      )}
    </EmptyState>
  );
}
