'use client';

import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { SettingsCard } from '@/components/console/settings-card';
import { useForm } from '@/components/console/use-form';
import { useViewer } from '@/components/console/viewer';
import { Callout } from '@/components/ui/callout';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Switch } from '@/components/ui/switch';
import { api } from '@/lib/console/api';
import type { UpdateOrganizationInput } from '@/lib/features/members/schemas';

export function OrganizationSettings(): ReactNode {
  const t = useTranslations('settings.organization');
  const router = useRouter();
  const { organization, can } = useViewer();
  const saving = {
    submit: (values: UpdateOrganizationInput) => api.organization.update(values),
    // The shell has the organization from the server.
    onSuccess: () => router.refresh(),
  };
  const general = useForm({ initial: { name: organization.name }, ...saving });
  const safety = useForm({ initial: { holdDestructiveTools: organization.holdDestructiveTools }, ...saving });
  const access = can('owner') ? {} : { readOnly: true, note: t('ownerOnly') };

  return (
    <Page narrow title={t('title')} description={t('description')}>
      <SettingsCard form={general} title={t('general')} {...access}>
        <Field name="name" label={t('name')} className="max-w-sm">
          <Input {...general.text('name')} />
        </Field>
      </SettingsCard>
      <SettingsCard form={safety} title={t('safety')} description={t('safetyDescription')} {...access}>
        <Field inline name="holdDestructiveTools" label={t('hold')} hint={t('holdHint')}>
          <Switch {...safety.toggle('holdDestructiveTools')} />
        </Field>
        {safety.dirty && !safety.values.holdDestructiveTools && (
          <Callout tone="warning">{t('holdOff')}</Callout>
        )}
      </SettingsCard>
    </Page>
  );
}
