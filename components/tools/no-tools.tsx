import { Plug, Plus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useViewer } from '@/components/console/viewer';
import { Button, ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { useAddExample } from './use-add-example';

export function NoTools(): ReactNode {
  const t = useTranslations('tools');
  const isAdmin = useViewer().can('admin');
  const example = useAddExample('plain');
  return (
    <EmptyState
      icon={<Plug />}
      title={t('empty.title')}
      description={t(isAdmin ? 'empty.admin' : 'empty.other')}
    >
      {isAdmin && (
        <>
          <ButtonLink variant="primary" href="/tools/new">
            <Plus />
            {t('add.title')}
          </ButtonLink>
          <Button loading={example.isAdding} onClick={example.add}>
            {t('empty.example')}
          </Button>
        </>
      )}
    </EmptyState>
  );
}
