'use client';

import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useEffect, useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Dialog, DialogBody, DialogFooter } from '@/components/ui/dialog';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { api } from '@/lib/console/api';
import { isApiError } from '@/lib/console/errors';
import { onMove } from '@/lib/console/shown-organization';
import { loadAfresh } from '../use-switch-organization';
import { useViewer } from '../viewer';

/** For a tab whose organization is no longer the session's. Going back keeps whatever was typed in it. */
export function MovedDialog(): ReactNode {
  const t = useTranslations('members.moved');
  const messageOf = useErrorMessage();
  const { id: organizationId, name } = useViewer().organization;
  const [open, setOpen] = useState(false);
  useEffect(() => onMove(() => setOpen(true)), []);
  const back = useMutation({
    mutationFn: () => api.viewer.switchOrganization({ organizationId }),
    onSuccess: () => setOpen(false),
  });
  return (
    <Dialog role="alertdialog" open={open} onOpenChange={setOpen} title={t('title')}>
      <DialogBody>
        <p className="wrap-anywhere">{t('description', { name })}</p>
        {back.isError && (
          <Callout tone="danger">
            {isApiError(back.error, 'NOT_FOUND') ? t('removed', { name }) : messageOf(back.error)}
          </Callout>
        )}
      </DialogBody>
      <DialogFooter>
        <Button onClick={loadAfresh}>{t('follow')}</Button>
        <Button variant="primary" loading={back.isPending} onClick={() => back.mutate()}>
          {t('back')}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
