import { getTranslations } from 'next-intl/server';
import { redirect } from 'next/navigation';
import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { AuthForm } from '@/components/auth/auth-form';
import { PasswordInput } from '@/components/auth/password-input';
import { WaysIn } from '@/components/auth/single-sign-on';
import { Standalone } from '@/components/auth/standalone';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { consoleHost } from '@/lib/api/console-host';
import { signIn } from '@/lib/console/auth-actions';
import { titled } from '@/lib/console/metadata';
import { returnPathOf } from '@/lib/console/return-path';
import { currentViewer } from '@/lib/console/server';

export const generateMetadata = titled('auth.signIn.title');

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  const t = await getTranslations('auth');
  const { sso: _problem, ...others } = await searchParams;
  const next = returnPathOf(others);
  if (await currentViewer()) redirect(next);
  if ((await consoleHost().setupState(undefined)) !== 'done') {
    return <Standalone heading={t('unclaimed.heading')} description={t('unclaimed.description')} />;
  }
  return (
    <Standalone heading={t('signIn.heading')}>
      <WaysIn provider={consoleHost().oidc?.name} intent={{ kind: 'sign_in', next }}>
        <AuthForm action={signIn} submitLabel={t('signIn.submit')}>
          <input type="hidden" name="next" value={next} />
          <Field name="email" label={t('email')}>
            <Input name="email" type="email" autoComplete="username" required />
          </Field>
          <Field name="password" label={t('password')}>
            <PasswordInput name="password" autoComplete="current-password" required />
          </Field>
        </AuthForm>
      </WaysIn>
    </Standalone>
  );
}
