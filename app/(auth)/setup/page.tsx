import { getTranslations } from 'next-intl/server';
import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { AuthForm } from '@/components/auth/auth-form';
import { PasswordInput } from '@/components/auth/password-input';
import { Standalone } from '@/components/auth/standalone';
import { ButtonLink } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { consoleHost } from '@/lib/api/console-host';
import { completeSetup } from '@/lib/console/auth-actions';
import { titled } from '@/lib/console/metadata';

export const generateMetadata = titled('auth.setup.title');

export default async function SetupPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  const t = await getTranslations('auth');
  const token = [(await searchParams).token].flat()[0]?.trim();
  const state = await consoleHost().setupState(token);
  if (state === 'wrong_token') {
    return <Standalone heading={t('wrongToken.heading')} description={t('wrongToken.description')} />;
  }
  if (state === 'done') {
    return (
      <Standalone heading={t('done.heading')} description={t('done.description')}>
        <ButtonLink href="/sign-in" variant="primary" size="lg">
          {t('signIn.submit')}
        </ButtonLink>
      </Standalone>
    );
  }
  return (
    <Standalone heading={t('setup.heading')} description={t('setup.description')}>
      <AuthForm action={completeSetup} submitLabel={t('setup.submit')}>
        <input type="hidden" name="token" value={token} />
        <Field name="name" label={t('setup.name')}>
          <Input name="name" autoComplete="name" required />
        </Field>
        <Field name="email" label={t('email')}>
          <Input name="email" type="email" autoComplete="username" required />
        </Field>
        <Field name="password" label={t('password')} hint={t('setup.passwordHint')}>
          <PasswordInput name="password" autoComplete="new-password" required />
        </Field>
        <Field name="organizationName" label={t('setup.organization')} hint={t('setup.organizationHint')}>
          <Input name="organizationName" autoComplete="organization" required />
        </Field>
      </AuthForm>
    </Standalone>
  );
}
