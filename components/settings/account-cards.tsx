'use client';

import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { SingleSignOnButton, SingleSignOnRefusal } from '@/components/auth/single-sign-on';
import { Card } from '@/components/console/settings-card';
import { useViewer } from '@/components/console/viewer';
import { LeaveDialog } from '@/components/members/leave';
import { StatusDot } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { api } from '@/lib/console/api';

export function SingleSignOnCard(): ReactNode {
  const t = useTranslations('members.singleSignOn');
  const router = useRouter();
  const { singleSignOn, hasPassword, email } = useViewer();
  const [unlinking, setUnlinking] = useState(false);
  if (!singleSignOn) return null;
  const { name: provider, isLinked } = singleSignOn;
  const action = isLinked ? (
    hasPassword && (
      <Button size="sm" onClick={() => setUnlinking(true)}>
        {t('unlink')}
      </Button>
    )
  ) : (
    <SingleSignOnButton size="sm" intent={{ kind: 'link', next: '/settings/account' }}>
      {t('link')}
    </SingleSignOnButton>
  );
  return (
    <Card
      title={t('title')}
      description={t('description', { provider })}
      note={!isLinked && t('sameEmail', { email: email ?? '' })}
      actions={action}
    >
      <StatusDot tone={isLinked ? 'success' : 'neutral'}>{t(isLinked ? 'linked' : 'notLinked')}</StatusDot>
      <SingleSignOnRefusal provider={provider} />
      <ConfirmDialog
        open={unlinking}
        onOpenChange={setUnlinking}
        title={t('unlinkTitle', { provider })}
        confirmLabel={t('unlink')}
        onConfirm={() => api.viewer.unlinkSingleSignOn().then(() => router.refresh())}
      >
        <p>{t('unlinkEffect')}</p>
      </ConfirmDialog>
    </Card>
  );
}

export function LeaveCard(): ReactNode {
  const t = useTranslations('members.leave');
  const { name } = useViewer().organization;
  const [open, setOpen] = useState(false);
  const action = (
    <Button variant="danger" size="sm" onClick={() => setOpen(true)}>
      {t('confirm')}
    </Button>
  );
  return (
    <Card danger title={t('card', { name })} description={t('effect')} note={t('note')} actions={action}>
      <LeaveDialog open={open} onOpenChange={setOpen} />
    </Card>
  );
}
