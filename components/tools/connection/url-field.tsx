import { useTranslations } from 'next-intl';
import type { ComponentProps, ReactNode } from 'react';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';

export function UrlField(props: ComponentProps<'input'>): ReactNode {
  const t = useTranslations('tools.connection');
  return (
    <Field name="mcpUrl" label={t('url')} hint={t('urlHint')}>
      <Input inputMode="url" autoCapitalize="none" placeholder={t('urlPlaceholder')} {...props} />
    </Field>
  );
}
