'use client';

import { useTranslations } from 'next-intl';
import { useState, type ReactNode, type SubmitEvent } from 'react';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Textarea } from '@/components/ui/input';
import { Segmented } from '@/components/ui/segmented';
import { stringifyExact } from '@/lib/platform/exact-json';
import { draftsFor, readDrafts, readJson, type Problem } from './drafts';
import { FieldControl } from './field-control';
import { readOnSubmit, useFields } from './use-fields';

type Arguments = Record<string, unknown>;

interface SchemaFormProps {
  /** A JSON Schema for an object. Give the form a `key` to start it afresh for another. */
  schema: Record<string, unknown>;
  submitLabel: string;
  pending?: boolean;
  onSubmit: (args: Arguments) => void;
  onCancel?: () => void;
}

export function SchemaForm({ schema, submitLabel, pending, onSubmit, onCancel }: SchemaFormProps): ReactNode {
  const t = useTranslations('chat.form');
  const common = useTranslations('common');
  const { fields, drafts, controls, replace, read, describe } = useFields(schema);
  // Null while the fields are shown.
  const [json, setJson] = useState<{ text: string; problem?: Problem } | null>(null);

  function readJsonText(text: string): Arguments | null {
    const { value, problem } = readJson(text.trim() || '{}', 'object');
    setJson({ text, problem });
    return problem ? null : (value as Arguments);
  }

  function switchMode(): void {
    if (!json) return setJson({ text: stringifyExact(readDrafts(fields, drafts).args, 2) });
    const args = readJsonText(json.text);
    if (!args) return;
    const held = draftsFor(fields, args);
    setJson(held ? null : { text: json.text, problem: { key: 'needsJson' } });
    replace(held ?? drafts);
  }

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    const args = readOnSubmit(event, json ? () => readJsonText(json.text) : read);
    if (args && !pending) onSubmit(args);
  }

  return (
    <form noValidate onSubmit={submit} className="flex min-h-0 flex-col gap-4">
      <div className="-m-1 flex min-h-0 flex-col gap-4 overflow-y-auto p-1 *:shrink-0">
        {json ? (
          <Field label={t('arguments')} error={describe(json.problem)}>
            <Textarea
              value={json.text}
              onChange={(event) => setJson({ text: event.target.value })}
              spellCheck={false}
              className="font-mono text-xs"
            />
          </Field>
        ) : (
          controls.map((control) => <FieldControl key={control.field.name} {...control} />)
        )}
        {!json && fields.length === 0 && <p className="text-muted-foreground">{t('noArguments')}</p>}
      </div>
      <div className="flex flex-wrap items-center gap-2">
        <Segmented
          aria-label={t('mode')}
          value={json ? 'json' : 'fields'}
          onValueChange={switchMode}
          options={(['fields', 'json'] as const).map((value) => ({ value, label: t(value) }))}
          className="mr-auto"
        />
        {onCancel && <Button onClick={onCancel}>{common('cancel')}</Button>}
        <Button type="submit" variant="primary" loading={pending}>
          {submitLabel}
        </Button>
      </div>
    </form>
  );
}
