'use client';

import { useTranslations } from 'next-intl';
import { createContext, use, useId, type ReactNode } from 'react';
import { cn } from './cn';
import { ServerText } from './server-text';

interface ControlProps {
  id?: string;
  'aria-labelledby'?: string;
  'aria-describedby'?: string;
  'aria-invalid'?: true;
}

const ControlContext = createContext<ControlProps>({});

/** The messages of the surrounding form, by field name. */
export const FieldErrorsContext = createContext<Record<string, string | undefined>>({});

/** The attributes that tie a control to the label, hint and error of its `Field`. */
export function useFieldControl(): ControlProps {
  return use(ControlContext);
}

interface FieldProps {
  /** The input field whose errors show here. */
  name?: string;
  label: ReactNode;
  hint?: ReactNode;
  error?: string;
  optional?: boolean;
  /** Puts the control beside its label, as suits a switch or a checkbox. */
  inline?: boolean;
  className?: string;
  children: ReactNode;
}

export function Field({
  name,
  label,
  hint,
  optional,
  inline,
  className,
  children,
  ...props
}: FieldProps): ReactNode {
  const t = useTranslations('common');
  const id = useId();
  const errors = use(FieldErrorsContext);
  const error = props.error ?? (name && errors[name]);
  const control: ControlProps = {
    id,
    'aria-labelledby': `${id}-label`,
    'aria-describedby': error || hint ? `${id}-note` : undefined,
    'aria-invalid': error ? true : undefined,
  };
  return (
    <div
      data-field={name}
      className={cn(
        'grid min-w-0 content-start',
        inline
          ? 'grid-cols-[auto_minmax(0,1fr)] items-center gap-x-2.5 gap-y-0.5 [&>p]:col-start-2'
          : 'grid-cols-1 gap-1.5',
        className,
      )}
    >
      <div className={cn('flex items-baseline justify-between gap-2', inline && 'col-start-2 row-start-1')}>
        <label id={`${id}-label`} htmlFor={id} className="font-medium">
          {label}
        </label>
        {optional && <span className="text-xs text-muted-foreground">{t('optional')}</span>}
      </div>
      <ControlContext value={control}>{children}</ControlContext>
      {error && (
        <p id={`${id}-note`} role="alert" className="text-xs wrap-anywhere text-danger">
          <ServerText text={error} />
        </p>
      )}
      {hint && !error && (
        <p id={`${id}-note`} className="text-xs text-muted-foreground">
          {hint}
        </p>
      )}
    </div>
  );
}
