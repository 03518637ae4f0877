import { MessagesSquare } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useViewer } from '@/components/console/viewer';
import { useAddExample } from '@/components/tools/use-add-example';
import { Button, ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { useHydrated } from '@/components/ui/use-hydrated';

export function NoAgents(): ReactNode {
  const t = useTranslations('playground.noAgents');
  const isAdmin = useViewer().can('admin');
  const hydrated = useHydrated();
  const example = useAddExample('plain');
  return (
    <EmptyState
      icon={<MessagesSquare />}
      title={t('title')}
      description={t(isAdmin ? 'admin' : 'other')}
      className="panel"
    >
      {isAdmin && (
        <>
          <Button variant="primary" disabled={!hydrated} loading={example.isAdding} onClick={example.add}>
            {t('example')}
          </Button>
          <ButtonLink href="/agents?new=1">{t('create')}</ButtonLink>
        </>
      )}
    </EmptyState>
  );
}
