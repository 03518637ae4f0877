'use server';

import { CredentialsSignin } from 'next-auth';
import { getLocale, getTranslations } from 'next-intl/server';
import { redirect } from 'next/navigation';
import { consoleHost } from '@/lib/api/console-host';
import { isPatchbayError } from '@/lib/platform/errors';
import { createAuth, textOf } from './auth';
import { loadReword } from './i18n/load-reword';
import { invitationPath, safeReturnPath } from './return-path';
import { currentSessionId } from './session';
import { beginSingleSignOn } from './single-sign-on';

export interface Refusal {
  fields?: Record<string, string>;
  message?: string;
}

export async function signIn(_previous: Refusal, form: FormData): Promise<Refusal> {
  const t = await getTranslations('auth.signIn');
  const email = form.get('email');
  const password = form.get('password');
  if (!email) return { fields: { email: t('enterEmail') } };
  if (!password) return { fields: { password: t('enterPassword') } };

  let wait: number | undefined;
  try {
    const auth = createAuth((seconds) => (wait = seconds));
    await auth.signIn('credentials', { email, password, redirect: false, redirectTo: '/' });
  } catch (error) {
    if (!(error instanceof CredentialsSignin)) throw error;
    if (wait === undefined) return { fields: { password: t('wrong') } };
    return {
      message:
        wait < 120 ? t('waitSeconds', { count: wait }) : t('waitMinutes', { count: Math.ceil(wait / 60) }),
    };
  }
  redirect(safeReturnPath(form.get('next')));
}

async function refusalOf(error: unknown): Promise<Refusal> {
  if (!isPatchbayError(error)) throw error;
  const reword = await loadReword(await getLocale());
  const fields = error.data?.fields;
  if (!fields || fields.token) return { message: reword(error.message) };
  return { fields: Object.fromEntries(Object.entries(fields).map(([name, text]) => [name, reword(text)])) };
}

export async function completeSetup(previous: Refusal, form: FormData): Promise<Refusal> {
  const { token, name, email, password, organizationName } = Object.fromEntries(form);
  try {
    await consoleHost().completeSetup({ token, name, email, password, organizationName });
  } catch (error) {
    return refusalOf(error);
  }
  return signIn(previous, form);
}

export async function joinAsNewAccount(previous: Refusal, form: FormData): Promise<Refusal> {
  const { token, name, password } = Object.fromEntries(form);
  try {
    form.set('email', await consoleHost().joinAsNewAccount({ token, name, password }));
  } catch (error) {
    return refusalOf(error);
  }
  return signIn(previous, form);
}

export async function joinSignedIn(_previous: Refusal, form: FormData): Promise<Refusal> {
  try {
    await consoleHost().joinSignedIn(textOf(form.get('token')), await currentSessionId());
  } catch (error) {
    return refusalOf(error);
  }
  redirect('/');
}

/** Goes to the provider, or back to the page with the reason why not. */
export async function startSingleSignOn(form: FormData): Promise<void> {
  redirect(await beginSingleSignOn(Object.fromEntries(form)));
}

export async function signOutOfInvitation(form: FormData): Promise<void> {
  await createAuth().signOut({ redirect: false, redirectTo: '/' });
  redirect(invitationPath(textOf(form.get('token'))));
}

export async function signOut(): Promise<void> {
  await createAuth().signOut({ redirect: false, redirectTo: '/' });
  redirect('/sign-in');
}
