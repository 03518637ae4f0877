import { useTranslations } from 'next-intl';
import type { ComponentProps, ReactNode } from 'react';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';

type InputProps = ComponentProps<'input'>;

export function NameFields({
  displayName,
  prefix,
}: {
  displayName: InputProps;
  prefix: InputProps;
}): ReactNode {
  const t = useTranslations('tools.names');
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <Field name="displayName" label={t('displayName')} hint={t('displayNameHint')}>
        <Input maxLength={100} {...displayName} />
      </Field>
      <Field name="name" label={t('prefix')} hint={t('prefixHint')} optional>
        <Input maxLength={64} autoCapitalize="none" {...prefix} />
      </Field>
    </div>
  );
}
