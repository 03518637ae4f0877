'use client';

import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from './button';
import { Callout } from './callout';
import { Dialog, DialogBody, DialogFooter } from './dialog';
import { useErrorMessage } from './use-error-message';

interface ConfirmDialogProps {
  open: boolean;
  onOpenChange: (open: boolean) => void;
  title: ReactNode;
  confirmLabel: ReactNode;
  variant?: 'danger' | 'primary';
  /** The dialog closes when this succeeds, and shows the error when it fails. */
  onConfirm: () => Promise<unknown>;
  /** What else will be affected. */
  children: ReactNode;
}

export function ConfirmDialog({
  open,
  onOpenChange,
  title,
  confirmLabel,
  variant = 'danger',
  onConfirm,
  children,
}: ConfirmDialogProps): ReactNode {
  const t = useTranslations('common');
  const messageOf = useErrorMessage();
  const confirm = useMutation({ mutationFn: () => onConfirm(), onSuccess: () => onOpenChange(false) });
  const close = (): void => {
    confirm.reset();
    onOpenChange(false);
  };
  return (
    <Dialog role="alertdialog" open={open} onOpenChange={close} title={title}>
      <DialogBody>
        <div className="space-y-2 wrap-anywhere">{children}</div>
        {confirm.isError && <Callout tone="danger">{messageOf(confirm.error)}</Callout>}
      </DialogBody>
      <DialogFooter>
        <Button onClick={close}>{t('cancel')}</Button>
        <Button variant={variant} loading={confirm.isPending} onClick={() => confirm.mutate()}>
          {confirmLabel}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
