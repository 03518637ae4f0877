'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog, DialogBody, DialogFooter } from '@/components/ui/dialog';
import { Form, FormError } from './form';
import type { FormState } from './use-form';

interface FormDialogProps {
  form: FormState;
  title: string;
  description?: string;
  wide?: boolean;
  submitLabel: string;
  onClose: () => void;
  children: ReactNode;
}

/** Mounted only while open, so that closing it forgets what was typed. */
export function FormDialog({
  form,
  wide,
  submitLabel,
  onClose,
  children,
  ...heading
}: FormDialogProps): ReactNode {
  const t = useTranslations('common');
  return (
    <Dialog open onOpenChange={onClose} {...heading} className={wide ? 'max-w-xl' : 'max-w-lg'}>
      <Form form={form} className="contents">
        <DialogBody>
          {children}
          <FormError form={form} />
        </DialogBody>
        <DialogFooter>
          <Button onClick={onClose}>{t('cancel')}</Button>
          <Button type="submit" variant="primary" loading={form.pending}>
            {submitLabel}
          </Button>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
