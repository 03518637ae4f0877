'use client';

import { useTranslations } from 'next-intl';
import type { KeyboardEvent, ReactNode } from 'react';
import { isPlainEnter } from '@/components/chat/keys';
import { Checkbox } from '@/components/ui/checkbox';
import { Field } from '@/components/ui/field';
import { Input, Select, Textarea } from '@/components/ui/input';
import { stringifyExact } from '@/lib/platform/exact-json';
import { toDraft } from './drafts';
import { formatOf } from './formats';
import { ChoicesControl, DateControl, type ControlProps } from './typed-controls';

const EXAMPLES_OFFERED = 4;
const EMPTY_JSON: Record<string, string> = { object: '{ }', array: '[ ]' };

interface FieldControlProps extends ControlProps {
  /** The reader is no developer: they get titles, Yes and No, and date pickers in place of names and raw values. */
  isPlain?: boolean;
}

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (!isPlainEnter(event)) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

function Control({ isPlain, ...control }: FieldControlProps): ReactNode {
  const t = useTranslations('chat.form');
  const { field, draft, onChange } = control;
  const format = formatOf(field);
  if (field.kind === 'choices') return <ChoicesControl {...control} />;
  if (isPlain && (format === 'date' || format === 'date-time'))
    return <DateControl {...control} hasTime={format !== 'date'} />;
  if (field.kind === 'boolean') {
    return <Checkbox checked={draft === 'true'} onCheckedChange={(checked) => onChange(String(checked))} />;
  }
  const props = {
    value: draft,
    'aria-required': field.required,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  if (field.kind === 'choice') {
    const nameOf = (choice: unknown): string => {
      if (isPlain && typeof choice === 'boolean') return t(choice ? 'yes' : 'no');
      return field.titles.get(choice) ?? (typeof choice === 'string' ? choice : stringifyExact(choice));
    };
    return (
      <Select {...props}>
        <option value="">{t(field.required ? 'choose' : 'notSet')}</option>
        {field.choices.map((choice, index) => (
          <option key={index} value={stringifyExact(choice)}>
            {nameOf(choice)}
          </option>
        ))}
      </Select>
    );
  }
  const example = toDraft(field, field.examples[0]);
  const placeholder = example && t('example', { example });
  if (field.kind === 'json') {
    const hint = placeholder || (EMPTY_JSON[field.type ?? ''] ?? t('json'));
    return (
      <Textarea {...props} placeholder={hint} spellCheck={false} className="min-h-16 font-mono text-xs" />
    );
  }
  if (format === 'email' || format === 'uri') {
    const inputMode = format === 'uri' ? 'url' : format;
    return (
      <Input
        {...props}
        inputMode={inputMode}
        autoCapitalize="none"
        spellCheck={false}
        placeholder={placeholder}
      />
    );
  }
  // A schema does not say which strings hold several lines, so each of them can.
  if (field.kind === 'text') {
    const className = 'min-h-8 resize-none py-[5px]';
    return (
      <Textarea
        {...props}
        rows={1}
        placeholder={placeholder}
        spellCheck={false}
        onKeyDown={submitOnEnter}
        className={className}
      />
    );
  }
  // Not `type="number"`, which hides what was typed when it is not a number.
  return <Input {...props} placeholder={placeholder} />;
}

export function FieldControl({ error, ...props }: FieldControlProps & { error?: string }): ReactNode {
  const t = useTranslations('chat.form');
  const { field, onChange, isPlain } = props;
  const hint = field.description ?? (isPlain ? undefined : field.title);
  const isTyped = field.kind === 'text' || field.kind === 'number' || field.kind === 'integer';
  const examples =
    isTyped && !isPlain
      ? field.examples.slice(0, EXAMPLES_OFFERED).map((value) => toDraft(field, value))
      : [];
  return (
    <Field
      label={
        isPlain ? (
          <span className="wrap-anywhere">{field.title ?? field.name}</span>
        ) : (
          <span className="font-mono text-xs wrap-anywhere">{field.name}</span>
        )
      }
      hint={hint && <span className="wrap-anywhere whitespace-pre-line">{hint}</span>}
      error={error}
      optional={!field.required && field.kind !== 'boolean'}
      inline={field.kind === 'boolean'}
    >
      <Control {...props} />
      {examples.length > 0 && (
        <div className="order-last flex flex-wrap gap-1">
          {examples.map((example, index) => (
            <button
              key={index}
              type="button"
              aria-label={t('useExample', { example })}
              onClick={() => onChange(example)}
              className="h-6 max-w-48 truncate rounded bg-muted px-2 font-mono text-xs text-muted-foreground hover:text-foreground"
            >
              {example}
            </button>
          ))}
        </div>
      )}
    </Field>
  );
}
