'use client';

import { useLocale, useTranslations } from 'next-intl';
import { useTheme } from 'next-themes';
import { startTransition, type ReactNode } from 'react';
import { PasswordInput } from '@/components/auth/password-input';
import { Facts } from '@/components/console/facts';
import { Page } from '@/components/console/page';
import { Card, SettingsCard } from '@/components/console/settings-card';
import { THEMES } from '@/components/console/shell/themes';
import { useForm } from '@/components/console/use-form';
import { useViewer } from '@/components/console/viewer';
import { Field } from '@/components/ui/field';
import { Segmented } from '@/components/ui/segmented';
import { useHydrated } from '@/components/ui/use-hydrated';
import { api } from '@/lib/console/api';
import { chooseLanguage } from '@/lib/console/i18n/choose';
import { LANGUAGES, LOCALES } from '@/lib/console/i18n/locales';
import { LeaveCard, SingleSignOnCard } from './account-cards';

function ThemeChoice(): ReactNode {
  const t = useTranslations('shell.theme');
  const { theme = '', setTheme } = useTheme();
  const options = THEMES.map(({ name, Icon }) => ({
    value: name,
    label: (
      <>
        <Icon />
        {t(name)}
      </>
    ),
  }));
  return (
    <Segmented
      aria-label={t('label')}
      value={useHydrated() ? theme : ''}
      onValueChange={setTheme}
      options={options}
    />
  );
}

function LanguageChoice(): ReactNode {
  const t = useTranslations('common');
  return (
    <Segmented
      aria-label={t('language')}
      value={useLocale()}
      onValueChange={(chosen) => startTransition(() => chooseLanguage(chosen))}
      options={LOCALES.map((value) => ({ value, label: <span lang={value}>{LANGUAGES[value]}</span> }))}
    />
  );
}

function PasswordCard(): ReactNode {
  const t = useTranslations('settings.account');
  const { email, hasPassword } = useViewer();
  const form = useForm({
    initial: { currentPassword: '', password: '' },
    submit: (values) => api.viewer.changePassword(values),
    clearOnSuccess: true,
  });
  if (!hasPassword) return <Card title={t('password')} description={t('noPassword')} />;
  return (
    <SettingsCard
      form={form}
      title={t('password')}
      note={t('passwordNote')}
      submitLabel={t('changePassword')}
    >
      {/* Tells a password manager which entry to update. */}
      <input hidden readOnly autoComplete="username" value={email ?? ''} />
      <Field name="currentPassword" label={t('currentPassword')} className="max-w-sm">
        <PasswordInput autoComplete="current-password" {...form.text('currentPassword')} />
      </Field>
      <Field name="password" label={t('newPassword')} hint={t('newPasswordHint')} className="max-w-sm">
        <PasswordInput autoComplete="new-password" {...form.text('password')} />
      </Field>
    </SettingsCard>
  );
}

export function AccountSettings(): ReactNode {
  const t = useTranslations('settings.account');
  const roles = useTranslations('common.roles');
  const { name, email, role } = useViewer();
  return (
    <Page narrow title={t('title')}>
      <Card title={t('profile')}>
        <Facts
          items={[
            { label: t('name'), value: name },
            { label: t('email'), value: email },
            { label: t('role'), value: roles(role) },
          ]}
        />
      </Card>
      <Card title={t('appearance')} description={t('appearanceDescription')}>
        <div className="flex flex-wrap gap-3">
          <ThemeChoice />
          <LanguageChoice />
        </div>
      </Card>
      <SingleSignOnCard />
      <PasswordCard />
      <LeaveCard />
    </Page>
  );
}
