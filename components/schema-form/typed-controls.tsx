import { useId, useState, type ReactNode, type SyntheticEvent } from 'react';
import { Checkbox } from '@/components/ui/checkbox';
import { useFieldControl } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { stringifyExact } from '@/lib/platform/exact-json';
import { chosenIn } from './drafts';
import type { FormField } from './fields';
import { fromLocalTime, toLocalTime } from './formats';

export interface ControlProps {
  field: FormField;
  draft: string;
  onChange: (draft: string) => void;
}

/** A browser hides a date that is half typed. This stands in for it, so that it is refused and not dropped. */
const INCOMPLETE = '…';

export function DateControl({
  field,
  draft,
  onChange,
  hasTime,
}: ControlProps & { hasTime: boolean }): ReactNode {
  const [initial] = useState(hasTime ? toLocalTime(draft) : draft);
  function read({ currentTarget: { value, validity } }: SyntheticEvent<HTMLInputElement>): void {
    onChange(validity.badInput ? INCOMPLETE : hasTime ? fromLocalTime(value) : value);
  }
  return (
    <Input
      type={hasTime ? 'datetime-local' : 'date'}
      defaultValue={initial}
      max={hasTime ? '9999-12-31T23:59' : '9999-12-31'}
      aria-required={field.required}
      onChange={read}
      onKeyUp={(event) => (event.currentTarget.validity.badInput || draft === INCOMPLETE) && read(event)}
    />
  );
}

export function ChoicesControl({ field, draft, onChange }: ControlProps): ReactNode {
  const id = useId();
  const { id: _labelled, 'aria-invalid': _invalid, ...group } = useFieldControl();
  const chosen = chosenIn(draft);
  const choices = field.choices as string[];
  const set = (choice: string, isOn: boolean): void =>
    onChange(stringifyExact(choices.filter((each) => (each === choice ? isOn : chosen.includes(each)))));
  return (
    <fieldset {...group} className="flex min-w-0 flex-wrap gap-x-5 gap-y-2.5 py-0.5">
      {choices.map((choice, index) => (
        <div key={choice} className="flex min-w-0 items-center gap-2">
          <Checkbox
            id={`${id}-${index}`}
            aria-labelledby={undefined}
            aria-describedby={undefined}
            checked={chosen.includes(choice)}
            onCheckedChange={(checked) => set(choice, checked === true)}
          />
          <label htmlFor={`${id}-${index}`} className="min-w-0 wrap-anywhere">
            {field.titles.get(choice) ?? choice}
          </label>
        </div>
      ))}
    </fieldset>
  );
}
