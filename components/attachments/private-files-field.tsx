import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Field } from '@/components/ui/field';
import { Switch } from '@/components/ui/switch';
import type { Agent } from '@/lib/features/agents/schemas';

interface PrivateFilesFieldProps {
  skills: Agent['skills'];
  onChange: (skills: Agent['skills']) => void;
  readOnly: boolean;
}

export function PrivateFilesField({ skills, onChange, readOnly }: PrivateFilesFieldProps): ReactNode {
  const t = useTranslations('agents.form');
  return (
    <Field name="skills" label={t('privateFiles')} hint={t('privateFilesHint')} inline>
      <Switch
        disabled={readOnly}
        checked={skills.includes('private_storage')}
        onCheckedChange={(isOn) => onChange(isOn ? ['private_storage'] : [])}
      />
    </Field>
  );
}
