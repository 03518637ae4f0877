import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { SettingsCard } from '@/components/console/settings-card';
import { useForm } from '@/components/console/use-form';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Segmented } from '@/components/ui/segmented';
import type { Tool } from '@/lib/features/tools/schemas';
import { useRangeCheck } from '../use-range-check';
import { useSaveTool } from '../use-tool';

const TIMEOUT = { min: 1, max: 600 };

export function BehaviourCard({ tool, readOnly }: { tool: Tool; readOnly: boolean }): ReactNode {
  const t = useTranslations('tools.settings.behaviour');
  const save = useSaveTool(tool.id);
  const checkRange = useRangeCheck();
  const form = useForm({
    initial: {
      sessionMode: tool.sessionMode,
      timeoutSeconds: String(tool.timeoutSeconds),
      onDefinitionChange: tool.onDefinitionChange,
    },
    validate: ({ timeoutSeconds }) => ({ timeoutSeconds: checkRange(timeoutSeconds, TIMEOUT) }),
    submit: (values) => save({ ...values, timeoutSeconds: Number(values.timeoutSeconds) }),
    clearOnSuccess: true,
  });
  const { sessionMode, onDefinitionChange } = form.values;
  return (
    <SettingsCard form={form} readOnly={readOnly} title={t('title')}>
      <Field name="sessionMode" label={t('sessions')} hint={t(`${sessionMode}Hint`)}>
        <Segmented
          value={sessionMode}
          onValueChange={(value) => form.set('sessionMode', value)}
          options={(['reuse', 'per_call'] as const).map((value) => ({ value, label: t(value) }))}
        />
      </Field>
      <Field name="timeoutSeconds" label={t('timeout')} hint={t('timeoutHint')}>
        <Input type="number" {...TIMEOUT} {...form.text('timeoutSeconds')} className="w-28" />
      </Field>
      <Field name="onDefinitionChange" label={t('onChange')} hint={t(`${onDefinitionChange}Hint`)}>
        <Segmented
          value={onDefinitionChange}
          onValueChange={(value) => form.set('onDefinitionChange', value)}
          options={(['hold', 'follow'] as const).map((value) => ({ value, label: t(value) }))}
        />
      </Field>
    </SettingsCard>
  );
}
