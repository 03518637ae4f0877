import { getTranslations } from 'next-intl/server';
import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { AuthForm } from '@/components/auth/auth-form';
import { PasswordInput } from '@/components/auth/password-input';
import { WaysIn } from '@/components/auth/single-sign-on';
import { Standalone } from '@/components/auth/standalone';
import { Button, ButtonLink } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { consoleHost } from '@/lib/api/console-host';
import { joinAsNewAccount, joinSignedIn, signIn, signOutOfInvitation } from '@/lib/console/auth-actions';
import { titled } from '@/lib/console/metadata';
import { invitationPath } from '@/lib/console/return-path';
import { currentViewer } from '@/lib/console/server';

export const generateMetadata = titled('members.join.title');

export default async function InvitePage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  const t = await getTranslations('members.join');
  const auth = await getTranslations('auth');
  const host = consoleHost();
  const token = [(await searchParams).token].flat()[0]?.trim() ?? '';
  const invitation = await host.viewInvitation(token);
  const viewer = await currentViewer();
  if (invitation.state !== 'open') {
    const { state } = invitation;
    return (
      <Standalone heading={t(`${state}.heading`)} description={t(`${state}.description`)}>
        <ButtonLink href={viewer ? '/' : '/sign-in'} size="lg">
          {viewer ? t('open') : auth('signIn.submit')}
        </ButtonLink>
      </Standalone>
    );
  }

  const { email, role, organizationName: organization, hasAccount } = invitation;
  const heading = t('heading', { organization });
  const tokenField = <input type="hidden" name="token" value={token} />;
  if (viewer?.email === email) {
    return (
      <Standalone heading={heading} description={t('invitedAs', { role })}>
        <AuthForm action={joinSignedIn} submitLabel={t('accept')}>
          {tokenField}
          <p className="text-center wrap-anywhere">{t('signedInAs', { email })}</p>
        </AuthForm>
      </Standalone>
    );
  }
  if (viewer) {
    return (
      <Standalone heading={heading} description={t('otherAccount', { email, current: viewer.email ?? '' })}>
        <form action={signOutOfInvitation}>
          {tokenField}
          <Button type="submit" variant="primary" size="lg">
            {t('signOut')}
          </Button>
        </form>
      </Standalone>
    );
  }
  return (
    <Standalone heading={heading} description={hasAccount ? t('signInFirst') : t('invitedAs', { role })}>
      <WaysIn provider={host.oidc?.name} intent={{ kind: 'join', token }}>
        <AuthForm
          action={hasAccount ? signIn : joinAsNewAccount}
          submitLabel={hasAccount ? auth('signIn.submit') : t('create')}
        >
          {hasAccount ? <input type="hidden" name="next" value={invitationPath(token)} /> : tokenField}
          <Field name="email" label={auth('email')}>
            <Input
              name="email"
              type="email"
              autoComplete="username"
              readOnly
              value={email}
              className="bg-subtle text-muted-foreground"
            />
          </Field>
          {!hasAccount && (
            <Field name="name" label={auth('setup.name')}>
              <Input name="name" autoComplete="name" required />
            </Field>
          )}
          <Field
            name="password"
            label={auth('password')}
            hint={hasAccount ? t('notYours') : auth('setup.passwordHint')}
          >
            <PasswordInput
              name="password"
              autoComplete={hasAccount ? 'current-password' : 'new-password'}
              required
            />
          </Field>
        </AuthForm>
      </WaysIn>
    </Standalone>
  );
}
