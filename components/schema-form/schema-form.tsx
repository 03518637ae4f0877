'use client';

import { useTranslations } from 'next-intl';
import { useMemo, useState, type ReactNode, type SubmitEvent } from 'react';
import { flushSync } from 'react-dom';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Textarea } from '@/components/ui/input';
import { Segmented } from '@/components/ui/segmented';
import { stringifyExact } from '@/lib/platform/exact-json';
import { draftsFor, initialDrafts, readDrafts, readJson, type Problem } from './drafts';
import { FieldControl } from './field-control';
import { fieldsOf } from './fields';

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
  const fields = useMemo(() => fieldsOf(schema), [schema]);
  const [drafts, setDrafts] = useState(() => initialDrafts(fields));
  const [problems, setProblems] = useState<(Problem | undefined)[]>([]);
  // Null while the fields are shown.
  const [json, setJson] = useState<{ text: string; problem?: Problem } | null>(null);

  const describe = (problem?: Problem): string | undefined =>
    problem && t(`problem.${problem.key}`, { detail: problem.detail ?? '' });

  function readJsonText(text: string): Arguments | null {
    const { value, problem } = readJson(text.trim() || '{}', 'object');
    setJson({ text, problem });
    return problem ? null : (value as Arguments);
  }

  function readFields(): Arguments | null {
    const read = readDrafts(fields, drafts);
    setProblems(read.problems);
    return read.problems.some(Boolean) ? null : read.args;
  }

  function switchMode(): void {
    if (!json) return setJson({ text: stringifyExact(readDrafts(fields, drafts).args, 2) });
    const args = readJsonText(json.text);
    if (!args) return;
    const held = draftsFor(fields, args);
    setJson(held ? null : { text: json.text, problem: { key: 'needsJson' } });
    setDrafts(held ?? drafts);
    setProblems([]);
  }

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    // React lets a submit bubble to a form around the dialog that holds this one.
    event.stopPropagation();
    if (pending) return;
    const args = flushSync(() => (json ? readJsonText(json.text) : readFields()));
    if (args) onSubmit(args);
    else event.currentTarget.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }

  function change(index: number, draft: string): void {
    setDrafts(fields.map((_, at) => (at === index ? draft : (drafts[at] ?? ''))));
    setProblems(problems.map((problem, at) => (at === index ? undefined : problem)));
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
          fields.map((field, index) => (
            <FieldControl
              key={field.name}
              field={field}
              draft={drafts[index] ?? ''}
              error={describe(problems[index])}
              onChange={(draft) => change(index, draft)}
            />
          ))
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
