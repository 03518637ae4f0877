'use client';

import { Check } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useId, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import { Form, FormError } from './form';
import { holdsPage } from './leave-guard';
import type { FormState } from './use-form';

interface CardProps {
  title: ReactNode;
  description?: ReactNode;
  /** Small print in the footer. */
  note?: ReactNode;
  children?: ReactNode;
}

export function Card({
  title,
  description,
  note,
  actions,
  danger,
  children,
}: CardProps & { actions?: ReactNode; danger?: boolean }): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className={cn('panel', danger && 'border-danger/30')}>
      <div className="flex flex-col gap-4 p-4 sm:p-5">
        <div>
          <h2 id={id} className="text-base font-semibold">
            {title}
          </h2>
          {description && <p className="mt-0.5 text-muted-foreground">{description}</p>}
        </div>
        {children}
      </div>
      {(note || actions) && (
        <div className="flex min-h-12 items-center gap-2 rounded-b-lg border-t bg-subtle px-4 py-2 sm:px-5">
          <div className="min-w-0 flex-1 text-xs text-muted-foreground">{note}</div>
          {actions}
        </div>
      )}
    </section>
  );
}

interface SettingsCardProps extends CardProps {
  form: FormState;
  submitLabel?: string;
  readOnly?: boolean;
}

/** One concern, saved by itself. */
export function SettingsCard({
  form,
  submitLabel,
  readOnly,
  children,
  ...card
}: SettingsCardProps): ReactNode {
  const t = useTranslations('common');
  const actions = (
    <>
      <output className="flex items-center gap-1 text-xs text-success">
        {form.saved && <Check className="size-3.5" />}
        {form.saved && t('saved')}
      </output>
      {form.dirty && (
        <Button variant="ghost" size="sm" onClick={form.reset}>
          {t('discard')}
        </Button>
      )}
      <Button type="submit" variant={form.dirty ? 'primary' : 'secondary'} size="sm" loading={form.pending}>
        {submitLabel ?? t('save')}
      </Button>
    </>
  );
  return (
    <Form form={form} {...holdsPage(form.dirty)}>
      <Card {...card} actions={!readOnly && actions}>
        <fieldset disabled={readOnly} className="flex min-w-0 flex-col gap-4">
          {children}
        </fieldset>
        <FormError form={form} />
      </Card>
    </Form>
  );
}
