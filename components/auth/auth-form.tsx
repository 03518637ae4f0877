'use client';

import { useLocale } from 'next-intl';
import { startTransition, useActionState, useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { FieldErrorsContext } from '@/components/ui/field';
import { useErrorFocus } from '@/components/ui/use-error-focus';
import type { Refusal } from '@/lib/console/auth-actions';

interface AuthFormProps {
  action: (previous: Refusal, form: FormData) => Promise<Refusal>;
  submitLabel: string;
  children: ReactNode;
}

/** Posts to a server action, so it works even before the page's scripts have loaded. */
export function AuthForm({ action, submitLabel, children }: AuthFormProps): ReactNode {
  const [answer, send, pending] = useActionState(action, {});
  const element = useErrorFocus(answer);
  // The server worded it, so it goes with a change of language.
  const locale = useLocale();
  const [sentIn, setSentIn] = useState(locale);
  const refusal = sentIn === locale ? answer : {};
  return (
    <form
      ref={element}
      action={send}
      noValidate
      className="flex w-full flex-col gap-4 rounded-xl border bg-surface p-6 shadow-xs [&_input]:h-9"
      onSubmit={(event) => {
        // Left to itself, React would empty the fields after a refusal.
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        startTransition(() => {
          setSentIn(locale);
          send(form);
        });
      }}
    >
      <FieldErrorsContext value={refusal.fields ?? {}}>{children}</FieldErrorsContext>
      {refusal.message && <Callout tone="danger">{refusal.message}</Callout>}
      <Button type="submit" variant="primary" size="lg" className="mt-1" loading={pending}>
        {submitLabel}
      </Button>
    </form>
  );
}
