'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Form, FormError } from '@/components/console/form';
import { useForm } from '@/components/console/use-form';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Dialog, DialogBody, DialogFooter } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';

interface ScopeDialogProps {
  offered: string[];
  /** What is ticked at first. By default, all that is offered. */
  chosen?: string[];
  note?: string;
  submitLabel: string;
  onChoose: (scope: string) => Promise<unknown>;
  onClose: () => void;
}

/** Lets an admin trim the provider's whole list of scopes, when the server has named none itself. */
export function ScopeDialog({
  offered,
  chosen,
  note,
  submitLabel,
  onChoose,
  onClose,
}: ScopeDialogProps): ReactNode {
  const t = useTranslations('grants.scopes');
  const common = useTranslations('common');
  const form = useForm({
    initial: { names: chosen?.length ? offered.filter((name) => chosen.includes(name)) : offered },
    validate: ({ names }) => ({ names: names.length === 0 ? t('none') : undefined }),
    submit: ({ names }) => onChoose(names.join(' ')),
    onSuccess: onClose,
  });
  const { names } = form.values;
  const tick = (name: string, isOn: boolean): void =>
    form.set(
      'names',
      offered.filter((each) => (each === name ? isOn : names.includes(each))),
    );

  return (
    <Dialog open onOpenChange={onClose} title={t('title')} description={t('description')}>
      <Form form={form} className="contents">
        <DialogBody className="gap-3">
          <div className="flex items-center justify-between gap-3">
            <p className="text-muted-foreground tabular-nums">
              {t('count', { chosen: names.length, offered: offered.length })}
            </p>
            <Button size="sm" onClick={() => form.set('names', names.length > 0 ? [] : offered)}>
              {t(names.length > 0 ? 'clear' : 'all')}
            </Button>
          </div>
          <FormError form={form} />
          <ul className="flex flex-col gap-2.5">
            {offered.map((name) => (
              <li key={name}>
                <Field
                  inline
                  label={<span className="font-mono text-xs font-normal wrap-anywhere">{name}</span>}
                >
                  <Checkbox
                    checked={names.includes(name)}
                    onCheckedChange={(isOn) => tick(name, isOn === true)}
                  />
                </Field>
              </li>
            ))}
          </ul>
          {note && <p className="text-xs text-muted-foreground">{note}</p>}
        </DialogBody>
        <DialogFooter>
          <Button onClick={onClose}>{common('cancel')}</Button>
          <Button type="submit" variant="primary" loading={form.pending}>
            {submitLabel}
          </Button>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
