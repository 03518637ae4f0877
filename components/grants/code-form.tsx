'use client';

import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Form, FormError } from '@/components/console/form';
import { useForm } from '@/components/console/use-form';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';

interface CodeFormProps {
  /** Confirms the code. When it fails, its message shows beside the field. */
  onCode: (code: string) => Promise<unknown>;
  hint?: ReactNode;
}

/** Takes the one-time code that the callback page shows. */
export function CodeForm({ onCode, hint }: CodeFormProps): ReactNode {
  const t = useTranslations('grants.code');
  const form = useForm({
    initial: { code: '' },
    validate: ({ code }) => ({ code: code.trim() ? undefined : t('missing') }),
    submit: ({ code }) => onCode(code),
    clearOnSuccess: true,
  });
  return (
    <Form form={form} className="flex flex-col gap-3">
      <Field name="code" label={t('label')} hint={hint}>
        <div className="flex gap-2">
          <Input
            {...form.text('code')}
            placeholder={t('placeholder')}
            autoComplete="one-time-code"
            autoCapitalize="characters"
            spellCheck={false}
            className="max-w-44 font-mono tracking-wider uppercase"
          />
          <Button type="submit" variant={form.dirty ? 'primary' : 'secondary'} loading={form.pending}>
            {t('confirm')}
          </Button>
        </div>
      </Field>
      <FormError form={form} />
    </Form>
  );
}
