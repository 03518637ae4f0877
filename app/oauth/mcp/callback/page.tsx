import type { Metadata } from 'next';
import { getLocale, getTranslations } from 'next-intl/server';
import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import { CallbackPage, caseOf } from '@/components/grants/callback-page';
import { consoleHost } from '@/lib/api/console-host';
import { loadReword } from '@/lib/console/i18n/load-reword';
import type { CallbackOutcome } from '@/lib/features/grants/schemas';

// Both callback URLs are drawn here, after lib/api/oauth-routes.ts has done their work.

async function currentOutcome(): Promise<CallbackOutcome> {
  const given = await headers();
  return consoleHost().callbackOutcome(given);
}

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations('grants.callback');
  return { title: { absolute: t(`${caseOf(await currentOutcome())}.title`) } };
}

export default async function OAuthCallbackPage(): Promise<ReactNode> {
  const outcome = await currentOutcome();
  if (outcome.kind !== 'problem' || !outcome.detail) return <CallbackPage outcome={outcome} />;
  const reword = await loadReword(await getLocale());
  return <CallbackPage outcome={{ ...outcome, detail: reword(outcome.detail) }} />;
}
