import { useMutation } from '@tanstack/react-query';
import { useState, type ChangeEvent } from 'react';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { isApiError } from '@/lib/console/errors';
import { placeErrors, type PlacedErrors } from './place-errors';

type KeyOfType<Values, Type> = {
  [Key in keyof Values]: Values[Key] extends Type ? Key : never;
}[keyof Values] &
  string;
type TextChange = ChangeEvent<HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement>;

/** What `Form` and `SettingsCard` need, whatever the values are. */
export interface FormState {
  errors: PlacedErrors;
  /** Counts refused submissions. */
  refusals: number;
  dirty: boolean;
  pending: boolean;
  saved: boolean;
  reset: () => void;
  submit: (element: HTMLFormElement) => void;
}

export interface FormOf<Values> extends FormState {
  values: Values;
  set: <Key extends keyof Values & string>(name: Key, value: Values[Key]) => void;
  /** Props for an `Input`, a `Textarea` or a `Select`. */
  text: (name: KeyOfType<Values, string>) => {
    name: string;
    value: string;
    onChange: (event: TextChange) => void;
  };
  /** Props for a `Switch` or a `Checkbox`. */
  toggle: (name: KeyOfType<Values, boolean>) => {
    checked: boolean;
    onCheckedChange: (checked: boolean) => void;
  };
}

interface FormOptions<Values, Result> {
  /** Fields that were not edited follow this as it changes. */
  initial: Values;
  /** Messages by field, for what the server cannot check. */
  validate?: (values: Values) => Record<string, string | undefined>;
  submit: (values: Values) => Promise<Result>;
  onSuccess?: (result: Result) => unknown;
  /** Goes back to `initial` after saving, as a form with a secret should. */
  clearOnSuccess?: boolean;
}

const NO_ERRORS: PlacedErrors = { fields: {} };

export function useForm<Values extends object, Result>(options: FormOptions<Values, Result>): FormOf<Values> {
  const messageOf = useErrorMessage();
  const [edits, setEdits] = useState<Partial<Values>>({});
  const [errors, setErrors] = useState(NO_ERRORS);
  const [refusals, setRefusals] = useState(0);
  const mutation = useMutation({
    mutationFn: (values: Values) => options.submit(values),
    onSuccess: (result) => options.onSuccess?.(result),
    // What was sent may hold a secret.
    gcTime: 0,
  });

  // Saved values stay on screen until `initial` catches up, so that the old ones never flash back.
  const initialJson = JSON.stringify(options.initial);
  const [accepted, setAccepted] = useState<{ values: Values; over: string } | null>(null);
  if (accepted && accepted.over !== initialJson) setAccepted(null);
  const base = accepted?.values ?? options.initial;
  const values = { ...base, ...edits };

  function set<Key extends keyof Values & string>(name: Key, value: Values[Key]): void {
    setEdits((before) => ({ ...before, [name]: value }));
    setErrors((before) => ({
      ...before,
      fields: Object.fromEntries(
        Object.entries(before.fields).filter(([path]) => path.split('.')[0] !== name),
      ),
    }));
  }

  function refuse(element: HTMLFormElement, messages: Record<string, string | undefined>): void {
    const onScreen = [...element.querySelectorAll<HTMLElement>('[data-field]')].map(
      (field) => field.dataset.field ?? '',
    );
    setErrors(placeErrors(messages, onScreen));
    setRefusals((count) => count + 1);
  }

  function submit(element: HTMLFormElement): void {
    if (mutation.isPending) return;
    const invalid = options.validate?.(values) ?? {};
    if (Object.values(invalid).some(Boolean)) return refuse(element, invalid);
    setErrors(NO_ERRORS);
    mutation.mutate(values, {
      onSuccess: () => {
        setAccepted(options.clearOnSuccess ? null : { values, over: initialJson });
        setEdits((now) => (now === edits ? {} : now));
      },
      onError: (error) => {
        const fields = (isApiError(error) && error.data?.fields) || {};
        refuse(element, Object.keys(fields).length > 0 ? fields : { '': messageOf(error) });
      },
    });
  }

  const dirty = JSON.stringify(values) !== JSON.stringify(base);
  return {
    values,
    errors,
    refusals,
    dirty,
    pending: mutation.isPending,
    saved: mutation.isSuccess && !dirty,
    set,
    submit,
    reset: () => {
      setEdits({});
      setErrors(NO_ERRORS);
    },
    text: (name) => ({
      name,
      value: values[name] as string,
      onChange: (event) => set(name, event.target.value as Values[typeof name]),
    }),
    toggle: (name) => ({
      checked: values[name] as boolean,
      onCheckedChange: (checked) => set(name, checked as Values[typeof name]),
    }),
  };
}
