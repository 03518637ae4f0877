import { ScrollText } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

export function NoExecutions({ className }: { className?: string }): ReactNode {
  const t = useTranslations('executions.empty');
  return (
    <EmptyState icon={<ScrollText />} title={t('title')} description={t('description')} className={className}>
      <ButtonLink href="/playground">{t('action')}</ButtonLink>
    </EmptyState>
  );
}
