import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { SettingsCard } from '@/components/console/settings-card';
import { useForm } from '@/components/console/use-form';
import { CopyButton } from '@/components/ui/copy-button';
import { Field } from '@/components/ui/field';
import { Textarea } from '@/components/ui/input';
import type { Tool } from '@/lib/features/tools/schemas';
import { NameFields } from '../name-fields';
import { useSaveTool } from '../use-tool';

export function GeneralCard({ tool, readOnly }: { tool: Tool; readOnly: boolean }): ReactNode {
  const t = useTranslations('tools.settings.general');
  const { displayName, name, description, prompt } = tool;
  const form = useForm({
    initial: { displayName, name: name ?? '', description, prompt },
    submit: useSaveTool(tool.id),
    clearOnSuccess: true,
  });
  const id = (
    <span className="flex items-center gap-1">
      <span className="truncate font-mono">{tool.id}</span>
      <CopyButton text={tool.id} label={t('copyId')} />
    </span>
  );
  return (
    <SettingsCard note={id} form={form} readOnly={readOnly} title={t('title')}>
      <NameFields displayName={form.text('displayName')} prefix={form.text('name')} />
      <Field name="description" label={t('description')} hint={t('descriptionHint')} optional>
        <Textarea {...form.text('description')} className="min-h-14" />
      </Field>
      <Field name="prompt" label={t('prompt')} hint={t('promptHint')} optional>
        <Textarea {...form.text('prompt')} />
      </Field>
    </SettingsCard>
  );
}
