import { SearchX } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

export default function NotFound(): ReactNode {
  const t = useTranslations('shell.notFound');
  return (
    <EmptyState isPage icon={<SearchX />} title={t('heading')} description={t('description')}>
      <ButtonLink href="/">{t('home')}</ButtonLink>
    </EmptyState>
  );
}
