'use client';

import { KeyRound } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useSearchParams } from 'next/navigation';
import type { ComponentProps, ReactNode } from 'react';
import { useFormStatus } from 'react-dom';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { useHydrated } from '@/components/ui/use-hydrated';
import { startSingleSignOn } from '@/lib/console/auth-actions';
import type { SingleSignOnProblem } from '@/lib/console/single-sign-on-problems';

type Intent = { kind: 'sign_in' | 'link'; next: string } | { kind: 'join'; token: string };

function Submit(props: ComponentProps<typeof Button>): ReactNode {
  // The page's policy lets a script leave for another site, but not a plain form.
  return <Button type="submit" disabled={!useHydrated()} loading={useFormStatus().pending} {...props} />;
}

export function SingleSignOnButton({
  intent,
  ...button
}: { intent: Intent } & ComponentProps<typeof Button>): ReactNode {
  return (
    <form action={startSingleSignOn} className="contents">
      {Object.entries(intent).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      <Submit {...button} />
    </form>
  );
}

/** Why the last attempt failed, which the URL says as `?sso=`. */
export function SingleSignOnRefusal({ provider }: { provider: string }): ReactNode {
  const t = useTranslations('members.singleSignOn.problems');
  const problem = useSearchParams().get('sso') as SingleSignOnProblem | null;
  if (!problem || !/^[a-z][a-z_]*$/.test(problem) || !t.has(problem)) return null;
  return <Callout tone="danger">{t(problem, { provider })}</Callout>;
}

/** Puts the provider, if there is one, above the form for a password. */
export function WaysIn({
  provider,
  intent,
  children,
}: {
  provider: string | undefined;
  intent: Intent;
  children: ReactNode;
}): ReactNode {
  const t = useTranslations('members.singleSignOn');
  if (!provider) return children;
  return (
    <div className="flex w-full flex-col gap-4">
      <SingleSignOnRefusal provider={provider} />
      <SingleSignOnButton intent={intent} size="lg">
        <KeyRound />
        <span className="truncate">{t('continue', { provider })}</span>
      </SingleSignOnButton>
      <p className="flex items-center gap-3 text-xs text-muted-foreground before:flex-1 before:border-t after:flex-1 after:border-t">
        {t('or')}
      </p>
      {children}
    </div>
  );
}
