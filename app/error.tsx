'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Standalone } from '@/components/auth/standalone';
import { Button, ButtonLink } from '@/components/ui/button';

export default function ErrorPage(): ReactNode {
  const t = useTranslations();
  return (
    <Standalone heading={t('shell.error.heading')} description={t('shell.error.description')}>
      {/* A full load also mends the usual cause: scripts from before an upgrade. */}
      <Button variant="primary" size="lg" onClick={() => location.reload()}>
        {t('common.retry')}
      </Button>
      <ButtonLink href="/" size="lg">
        {t('shell.notFound.home')}
      </ButtonLink>
    </Standalone>
  );
}
