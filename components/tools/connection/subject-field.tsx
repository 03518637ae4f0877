import { useTranslations } from 'next-intl';
import { RadioGroup } from 'radix-ui';
import { useId, type ReactNode } from 'react';
import { Field, useFieldControl } from '@/components/ui/field';
import type { Tool } from '@/lib/features/tools/schemas';

type Subject = Tool['authSubject'];
const SUBJECTS = ['shared', 'contact', 'member'] as const satisfies Subject[];

interface SubjectProps {
  value: Subject;
  onChange: (subject: Subject) => void;
}

function Subjects({ value, onChange }: SubjectProps): ReactNode {
  const t = useTranslations('tools.subjects');
  const id = useId();
  return (
    <RadioGroup.Root
      {...useFieldControl()}
      value={value}
      onValueChange={(subject) => onChange(subject as Subject)}
      className="flex flex-col divide-y overflow-hidden rounded-md border border-border-strong shadow-xs"
    >
      {SUBJECTS.map((subject) => (
        <RadioGroup.Item
          key={subject}
          value={subject}
          aria-labelledby={`${id}-${subject}`}
          aria-describedby={`${id}-${subject}-hint`}
          className="group grid grid-cols-[auto_1fr] items-center gap-x-2.5 px-3 py-2 text-left -outline-offset-2 enabled:hover:bg-muted/50 aria-checked:bg-subtle"
        >
          <span className="size-4 rounded-full border border-control bg-surface group-disabled:opacity-50 group-aria-checked:border-5 group-aria-checked:border-accent group-aria-checked:bg-accent-foreground" />
          <span id={`${id}-${subject}`} className="font-medium">
            {t(subject)}
          </span>
          <span id={`${id}-${subject}-hint`} className="col-start-2 text-xs text-muted-foreground">
            {t(`${subject}Hint`)}
          </span>
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}

export function SubjectField(props: SubjectProps): ReactNode {
  const t = useTranslations('tools.subjects');
  return (
    <Field name="authSubject" label={t('label')}>
      <Subjects {...props} />
    </Field>
  );
}
