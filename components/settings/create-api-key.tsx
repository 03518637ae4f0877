'use client';

import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Form, FormError } from '@/components/console/form';
import { useForm } from '@/components/console/use-form';
import { useViewer } from '@/components/console/viewer';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { CodeBlock } from '@/components/ui/code-block';
import { Dialog, DialogBody, DialogFooter } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Segmented } from '@/components/ui/segmented';
import { api } from '@/lib/console/api';
import type { CreateApiKeyInput } from '@/lib/features/api-keys/schemas';

/** Mounted only while open, so that closing it forgets the key. */
export function CreateApiKey({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations('settings.apiKeys');
  const common = useTranslations('common');
  const { roles } = useViewer();
  const [key, setKey] = useState<string>();
  const initial: CreateApiKeyInput = { name: '', role: 'tester' };
  const form = useForm({
    initial,
    submit: (values) => api.apiKeys.create(values),
    onSuccess: (created) => setKey(created.key),
  });

  if (key) {
    return (
      <Dialog key="created" open onOpenChange={onClose} title={t('createdTitle')} className="max-w-lg">
        <DialogBody>
          <Callout tone="warning">{t('shownOnce')}</Callout>
          <div data-unsaved>
            <CodeBlock label={t('key')} text={key} />
          </div>
          <CodeBlock
            label={t('tryIt')}
            text={`curl ${location.origin}/api/v1/organization \\\n  -H "Authorization: Api-Key ${key}"`}
          />
        </DialogBody>
        <DialogFooter>
          <Button variant="primary" onClick={onClose}>
            {t('done')}
          </Button>
        </DialogFooter>
      </Dialog>
    );
  }
  return (
    <Dialog open onOpenChange={onClose} title={t('createTitle')} className="max-w-lg">
      <Form form={form} className="contents">
        <DialogBody>
          <Field name="name" label={t('name')} hint={t('nameHint')}>
            <Input {...form.text('name')} />
          </Field>
          <Field name="role" label={t('role')} hint={t(`roleHints.${form.values.role}`)}>
            <Segmented
              value={form.values.role}
              onValueChange={(role) => form.set('role', role)}
              options={roles.map((value) => ({ value, label: common(`roles.${value}`) }))}
            />
          </Field>
          <FormError form={form} />
        </DialogBody>
        <DialogFooter>
          <Button onClick={onClose}>{common('cancel')}</Button>
          <Button type="submit" variant="primary" loading={form.pending}>
            {t('create')}
          </Button>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
