import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { SettingsCard } from '@/components/console/settings-card';
import { useForm, type FormOf } from '@/components/console/use-form';
import { Field } from '@/components/ui/field';
import { Input, Textarea } from '@/components/ui/input';
import { Switch } from '@/components/ui/switch';
import { DEFAULT_COLOR, parseColor } from '@/components/widget/colors';
import { api } from '@/lib/console/api';
import type { Inbox } from '@/lib/features/inboxes/schemas';

export type LookForm = FormOf<Pick<Inbox, 'name' | 'greeting' | 'showsCards'> & { primaryColor: string }>;

/** Held by the page, so that the preview follows what is typed. */
export function useLookForm({ id, name, greeting, showsCards, primaryColor }: Inbox): LookForm {
  return useForm({
    initial: { name, greeting, showsCards, primaryColor: primaryColor ?? '' },
    submit: (values) => api.inboxes.update({ id, ...values }),
  });
}

export function LookCard({ form }: { form: LookForm }): ReactNode {
  const t = useTranslations('inboxes');
  const widget = useTranslations('widget');
  return (
    <SettingsCard form={form} title={t('look.title')}>
      <Field name="name" label={t('name')} hint={t('nameHint')}>
        <Input maxLength={100} {...form.text('name')} />
      </Field>
      <Field name="greeting" label={t('look.greeting')} optional>
        <Textarea
          maxLength={500}
          placeholder={widget('greeting')}
          className="min-h-14"
          {...form.text('greeting')}
        />
      </Field>
      <Field name="primaryColor" label={t('look.color')} hint={t('look.colorHint')} optional>
        <div className="flex gap-2">
          <input
            type="color"
            aria-label={t('look.pick')}
            value={parseColor(form.values.primaryColor) ?? DEFAULT_COLOR}
            onChange={({ target }) => form.set('primaryColor', target.value)}
            className="size-8 shrink-0 cursor-pointer overflow-hidden rounded-md border border-border-strong [&::-moz-color-swatch]:border-0 [&::-webkit-color-swatch]:border-0 [&::-webkit-color-swatch-wrapper]:p-0"
          />
          <Input placeholder={DEFAULT_COLOR} className="w-28 font-mono" {...form.text('primaryColor')} />
        </div>
      </Field>
      <Field inline name="showsCards" label={t('look.cards')} hint={t('look.cardsHint')}>
        <Switch {...form.toggle('showsCards')} />
      </Field>
    </SettingsCard>
  );
}
