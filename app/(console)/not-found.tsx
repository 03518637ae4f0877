import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { ButtonLink } from '@/components/ui/button';

export default function NotFound(): ReactNode {
  const t = useTranslations('shell.notFound');
  return (
    <Page title={t('heading')} description={t('description')}>
      <ButtonLink href="/" className="self-start">
        {t('home')}
      </ButtonLink>
    </Page>
  );
}
