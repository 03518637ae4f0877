'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { loadAfresh } from '@/components/console/use-switch-organization';
import { useViewer } from '@/components/console/viewer';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { api } from '@/lib/console/api';

export function LeaveDialog(props: { open: boolean; onOpenChange: (open: boolean) => void }): ReactNode {
  const t = useTranslations('members.leave');
  const { organization, organizations } = useViewer();
  return (
    <ConfirmDialog
      {...props}
      title={t('title', { name: organization.name })}
      confirmLabel={t('confirm')}
      onConfirm={() => api.members.leave().then(loadAfresh)}
    >
      <p>{t('effect')}</p>
      {organizations.length === 1 && <p>{t('lastOne')}</p>}
    </ConfirmDialog>
  );
}
