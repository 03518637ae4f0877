import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { chatAgentChoices } from '@/components/chat/choices';
import { FormDialog } from '@/components/console/form-dialog';
import { useForm } from '@/components/console/use-form';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { api, queries } from '@/lib/console/api';
import type { Inbox } from '@/lib/features/inboxes/schemas';
import { AgentField, SitesField, sitesIn } from './fields';

interface NewInboxDialogProps {
  onSaved: (inbox: Inbox) => unknown;
  onClose: () => void;
}

export function NewInboxDialog({ onSaved, onClose }: NewInboxDialogProps): ReactNode {
  const t = useTranslations('inboxes');
  const agents = useQuery(chatAgentChoices(queries)).data;
  const form = useForm({
    initial: { name: '', agentId: (agents?.length === 1 && agents[0]?.id) || '', allowedOrigins: '' },
    submit: (values) => api.inboxes.create({ ...values, allowedOrigins: sitesIn(values.allowedOrigins) }),
    onSuccess: onSaved,
  });
  return (
    <FormDialog form={form} title={t('add')} submitLabel={t('add')} onClose={onClose}>
      <Field name="name" label={t('name')} hint={t('nameHint')}>
        <Input maxLength={100} {...form.text('name')} />
      </Field>
      <AgentField {...form.text('agentId')} />
      <SitesField {...form.text('allowedOrigins')} />
    </FormDialog>
  );
}
