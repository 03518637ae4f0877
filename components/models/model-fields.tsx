import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { FormOf } from '@/components/console/use-form';
import { Callout } from '@/components/ui/callout';
import { Checkbox } from '@/components/ui/checkbox';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { SecretInput } from '@/components/ui/secret-input';
import { Segmented } from '@/components/ui/segmented';
import { Switch } from '@/components/ui/switch';
import type { Model, Provider } from '@/lib/features/models/schemas';
import { storedKeyFate, type ModelValues } from './model-values';
import { PRESETS, PROVIDERS } from './providers';

export const CONTEXT_WINDOW = { min: 256, max: 100_000_000 };

export function ModelFields({ form, stored }: { form: FormOf<ModelValues>; stored?: Model }): ReactNode {
  const t = useTranslations('models');
  const { values } = form;
  const preset = PRESETS[values.provider];
  const isCompatible = values.provider === 'openai_compatible';
  const fate = storedKeyFate(values, stored);

  function changeProvider(provider: Provider): void {
    form.set('provider', provider);
    if (stored) return;
    // What still has the last provider's default takes the new one's.
    for (const field of ['contextWindow', 'supportsImages'] as const)
      if (values[field] === preset[field]) form.set(field, PRESETS[provider][field]);
  }

  return (
    <>
      <Field name="provider" label={t('provider')} hint={isCompatible && t('form.compatibleHint')}>
        <Segmented
          className="max-sm:grid max-sm:w-full max-sm:grid-cols-2 max-sm:*:justify-center"
          value={values.provider}
          onValueChange={changeProvider}
          options={PROVIDERS.map((value) => ({ value, label: t(`providers.${value}`) }))}
        />
      </Field>
      <div className="grid gap-5 sm:grid-cols-2 sm:gap-3">
        <Field name="model" label={t('form.model')} hint={t('form.modelHint')}>
          <Input
            {...form.text('model')}
            maxLength={200}
            autoCapitalize="none"
            placeholder={t('form.example', { value: preset.model })}
          />
        </Field>
        <Field name="name" label={t('name')} hint={t('form.nameHint')} optional>
          <Input {...form.text('name')} maxLength={100} placeholder={values.model} />
        </Field>
      </div>
      <Field
        name="baseUrl"
        label={t('form.baseUrl')}
        hint={t(isCompatible ? 'form.baseUrlCompatible' : 'form.baseUrlHint')}
        optional={!isCompatible}
      >
        <Input
          {...form.text('baseUrl')}
          inputMode="url"
          autoCapitalize="none"
          placeholder={isCompatible ? t('form.example', { value: preset.baseUrl }) : preset.baseUrl}
        />
      </Field>
      {fate === 'dropped' && <Callout tone="warning">{t('form.keyDropped')}</Callout>}
      <div className="flex flex-col gap-2.5">
        <Field
          name="apiKey"
          label={t('form.apiKey')}
          hint={t(fate === 'kept' ? 'form.keyKept' : 'form.keyHint')}
          optional={isCompatible}
        >
          <SecretInput
            {...form.text('apiKey')}
            placeholder={(fate === 'kept' && stored?.apiKeyMasked) || undefined}
          />
        </Field>
        {(fate === 'removed' || (fate === 'kept' && values.baseUrl)) && (
          <Field inline label={t('form.removeKey')}>
            <Checkbox {...form.toggle('removeKey')} />
          </Field>
        )}
      </div>
      <Field name="contextWindow" label={t('contextWindow')} hint={t('form.contextWindowHint')}>
        <Input type="number" {...CONTEXT_WINDOW} {...form.text('contextWindow')} className="w-40" />
      </Field>
      <Field inline name="supportsImages" label={t('form.images')} hint={t('form.imagesHint')}>
        <Switch {...form.toggle('supportsImages')} />
      </Field>
    </>
  );
}
