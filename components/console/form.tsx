'use client';

import type { ComponentProps, ReactNode } from 'react';
import { Callout } from '@/components/ui/callout';
import { FieldErrorsContext } from '@/components/ui/field';
import { ServerText } from '@/components/ui/server-text';
import { useErrorFocus } from '@/components/ui/use-error-focus';
import type { FormState } from './use-form';

/** Hands a form's errors to its fields, and after a refusal moves the focus to the first of them. */
export function Form({ form, children, ...props }: ComponentProps<'form'> & { form: FormState }): ReactNode {
  const element = useErrorFocus(form.refusals);
  return (
    <form
      ref={element}
      // Should it be sent before the scripts have loaded, no secret may end up in the URL.
      method="post"
      noValidate
      data-unsaved={form.dirty || undefined}
      onSubmit={(event) => {
        event.preventDefault();
        // React lets a dialog's submit bubble to a form around the dialog.
        event.stopPropagation();
        form.submit(event.currentTarget);
      }}
      {...props}
    >
      <FieldErrorsContext value={form.errors.fields}>{children}</FieldErrorsContext>
    </form>
  );
}

export function FormError({ form }: { form: FormState }): ReactNode {
  return (
    form.errors.form && (
      <Callout tone="danger">
        <ServerText text={form.errors.form} />
      </Callout>
    )
  );
}
