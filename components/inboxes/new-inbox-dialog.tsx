import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { CHAT_AGENTS } from '@/components/chat/place';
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
  const agents = useQuery(queries.conversations.agents.queryOptions({ input: CHAT_AGENTS })).data;
  const form = useForm({
    initial: { name: '', agentId: (agents?.count === 1 && agents.results[0]?.id) || '', allowedOrigins: '' },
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
