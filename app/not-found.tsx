import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Standalone } from '@/components/auth/standalone';
import { ButtonLink } from '@/components/ui/button';

export default function NotFound(): ReactNode {
  const t = useTranslations('shell.notFound');
  return (
    <Standalone heading={t('heading')} description={t('description')}>
      <ButtonLink href="/" size="lg">
        {t('home')}
      </ButtonLink>
    </Standalone>
  );
}
