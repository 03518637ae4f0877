'use client';

import { useTranslations } from 'next-intl';
import type { KeyboardEvent, ReactNode } from 'react';
import { isPlainEnter } from '@/components/chat/keys';
import { Checkbox } from '@/components/ui/checkbox';
import { Field } from '@/components/ui/field';
import { Input, Select, Textarea } from '@/components/ui/input';
import { stringifyExact } from '@/lib/platform/exact-json';
import { toDraft } from './drafts';
import type { FormField } from './fields';

const EXAMPLES_OFFERED = 4;
const EMPTY_JSON: Record<string, string> = { object: '{ }', array: '[ ]' };

interface ControlProps {
  field: FormField;
  draft: string;
  onChange: (draft: string) => void;
}

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (!isPlainEnter(event)) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

function Control({ field, draft, onChange }: ControlProps): ReactNode {
  const t = useTranslations('chat.form');
  if (field.kind === 'boolean') {
    return <Checkbox checked={draft === 'true'} onCheckedChange={(checked) => onChange(String(checked))} />;
  }
  const props = {
    value: draft,
    'aria-required': field.required,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  if (field.kind === 'choice') {
    return (
      <Select {...props}>
        <option value="">{t(field.required ? 'choose' : 'notSet')}</option>
        {field.choices.map((choice, index) => (
          <option key={index} value={stringifyExact(choice)}>
            {typeof choice === 'string' ? choice : stringifyExact(choice)}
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

export function FieldControl({ error, ...props }: ControlProps & { error?: string }): ReactNode {
  const t = useTranslations('chat.form');
  const { field, onChange } = props;
  const isTyped = field.kind === 'text' || field.kind === 'number' || field.kind === 'integer';
  const examples = isTyped
    ? field.examples.slice(0, EXAMPLES_OFFERED).map((value) => toDraft(field, value))
    : [];
  return (
    <Field
      label={<span className="font-mono text-xs wrap-anywhere">{field.name}</span>}
      hint={
        field.description && <span className="wrap-anywhere whitespace-pre-line">{field.description}</span>
      }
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
