import { useTranslations } from 'next-intl';
import { useMemo, useState, type ComponentProps, type SubmitEvent } from 'react';
import { flushSync } from 'react-dom';
import { initialDrafts, readDrafts, type Problem } from './drafts';
import type { FieldControl } from './field-control';
import { fieldsOf, type FormField } from './fields';

type Values = Record<string, unknown>;

interface Fields {
  fields: FormField[];
  drafts: string[];
  controls: ComponentProps<typeof FieldControl>[];
  replace: (drafts: string[]) => void;
  /** Null when a field is at fault, which then says why. */
  read: () => Values | null;
  describe: (problem?: Problem) => string | undefined;
}

/** What has been typed into the fields of a schema. */
export function useFields(schema: Values): Fields {
  const t = useTranslations('chat.form.problem');
  const fields = useMemo(() => fieldsOf(schema), [schema]);
  const [drafts, setDrafts] = useState(() => initialDrafts(fields));
  const [problems, setProblems] = useState<(Problem | undefined)[]>([]);
  const describe = (problem?: Problem): string | undefined =>
    problem && t(problem.key, { detail: problem.detail ?? '' });

  return {
    fields,
    drafts,
    describe,
    controls: fields.map((field, index) => ({
      field,
      draft: drafts[index] ?? '',
      error: describe(problems[index]),
      onChange(draft) {
        setDrafts(fields.map((_, at) => (at === index ? draft : (drafts[at] ?? ''))));
        setProblems(problems.map((problem, at) => (at === index ? undefined : problem)));
      },
    })),
    replace(next) {
      setDrafts(next);
      setProblems([]);
    },
    read() {
      const read = readDrafts(fields, drafts);
      setProblems(read.problems);
      return read.problems.some(Boolean) ? null : read.args;
    },
  };
}

export function focusFirstProblem(form: HTMLElement | null): void {
  form?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
}

/** Takes over a form's submit event. Null when it cannot be sent, with the focus on the reason. */
export function readOnSubmit(event: SubmitEvent<HTMLFormElement>, read: Fields['read']): Values | null {
  event.preventDefault();
  // React lets a submit bubble to a form around the dialog that holds this one.
  event.stopPropagation();
  const values = flushSync(read);
  if (!values) focusFirstProblem(event.currentTarget);
  return values;
}
