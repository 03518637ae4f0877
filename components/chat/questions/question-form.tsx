import { useTranslations } from 'next-intl';
import { useEffect, useRef, useState, type ReactNode, type SubmitEvent } from 'react';
import { FieldControl } from '@/components/schema-form/field-control';
import { focusFirstProblem, readOnSubmit, useFields } from '@/components/schema-form/use-fields';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { isApiError } from '@/lib/console/errors';

interface QuestionFormProps {
  schema: Record<string, unknown>;
  tool: string;
  /** Why the last answer was not taken. */
  error: Error | null;
  disabled: boolean;
  onAccept: (values: Record<string, unknown>) => void;
  /** The ways to say no. */
  children: ReactNode;
}

export function QuestionForm({
  schema,
  tool,
  error,
  disabled,
  onAccept,
  children,
}: QuestionFormProps): ReactNode {
  const t = useTranslations('chat.question');
  const messageOf = useErrorMessage();
  const form = useRef<HTMLFormElement>(null);
  const { controls, drafts, read } = useFields(schema);
  // The server's verdict on a field holds until that field is changed.
  const [sent, setSent] = useState(drafts);
  const refused = (isApiError(error) && error.data?.fields) || {};
  const refusals = controls.map(({ field }) => refused[`values.${field.name}`]);
  useEffect(() => {
    if (error) focusFirstProblem(form.current);
  }, [error]);

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    const values = readOnSubmit(event, read);
    if (!values || disabled) return;
    setSent(drafts);
    onAccept(values);
  }

  return (
    <form ref={form} noValidate onSubmit={submit} className="flex flex-col gap-4">
      {controls.map((control, index) => (
        <FieldControl
          key={control.field.name}
          {...control}
          isPlain
          error={control.error ?? (sent[index] === control.draft ? refusals[index] : undefined)}
        />
      ))}
      {error && !refusals.some(Boolean) && <Callout tone="danger">{messageOf(error)}</Callout>}
      <div className="flex flex-wrap items-center justify-end gap-2">
        {controls.length > 0 && (
          <p className="flex-1 basis-56 text-xs wrap-anywhere text-muted-foreground">
            {t('goesTo', { tool })}
          </p>
        )}
        <div className="flex gap-2">
          {children}
          <Button type="submit" variant="primary" disabled={disabled}>
            {t(controls.length > 0 ? 'submit' : 'confirm')}
          </Button>
        </div>
      </div>
    </form>
  );
}
