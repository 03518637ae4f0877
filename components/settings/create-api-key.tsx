'use client';

import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Form, FormError } from '@/components/console/form';
import { useForm } from '@/components/console/use-form';
import { useViewer } from '@/components/console/viewer';
import { AgentChecklist } from '@/components/gateway/agent-checklist';
import { Button } from '@/components/ui/button';
import { Dialog, DialogBody, DialogFooter } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Segmented } from '@/components/ui/segmented';
import { Switch } from '@/components/ui/switch';
import { api } from '@/lib/console/api';
import type { CreateApiKeyInput, CreatedApiKey, KeyRole } from '@/lib/features/api-keys/schemas';
import { ShownOnce } from './created-api-key';

interface CreateApiKeyProps {
  /** Makes it a gateway key for this agent alone. */
  agentId?: string;
  publicUrl: string;
  onClose: () => void;
}

/** Mounted only while open, so that closing it forgets the key. */
export function CreateApiKey({ agentId, publicUrl, onClose }: CreateApiKeyProps): ReactNode {
  const t = useTranslations('settings.apiKeys');
  const common = useTranslations('common');
  const gateway = useTranslations('gateway');
  const { roles } = useViewer();
  const [created, setCreated] = useState<CreatedApiKey>();
  const initial: Required<CreateApiKeyInput> = {
    name: '',
    role: agentId ? 'gateway' : 'tester',
    agentIds: agentId ? [agentId] : [],
    mayActForContacts: false,
  };
  const form = useForm({
    initial,
    submit: ({ name, role, ...limits }) =>
      api.apiKeys.create({ name, role, ...(role === 'gateway' && limits) }),
    onSuccess: setCreated,
  });
  if (created) return <ShownOnce created={created} publicUrl={publicUrl} onClose={onClose} />;

  const isForGateway = form.values.role === 'gateway';
  const options: { value: KeyRole; label: string }[] = [
    ...roles.map((value) => ({ value, label: common(`roles.${value}`) })),
    { value: 'gateway', label: gateway('title') },
  ];
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={agentId ? gateway('key.title') : t('createTitle')}
      className="max-w-lg"
    >
      <Form form={form} className="contents">
        <DialogBody>
          <Field name="name" label={t('name')} hint={t('nameHint')}>
            <Input {...form.text('name')} />
          </Field>
          {!agentId && (
            <Field name="role" label={t('role')} hint={t(`roleHints.${form.values.role}`)}>
              <Segmented
                value={form.values.role}
                onValueChange={(role) => form.set('role', role)}
                options={options}
                className="max-sm:*:px-1.5"
              />
            </Field>
          )}
          {isForGateway && !agentId && (
            <Field name="agentIds" label={gateway('key.agents')}>
              <AgentChecklist value={form.values.agentIds} onChange={(ids) => form.set('agentIds', ids)} />
            </Field>
          )}
          {isForGateway && (
            <Field
              inline
              name="mayActForContacts"
              label={gateway('key.forContacts')}
              hint={gateway('key.forContactsHint')}
            >
              <Switch {...form.toggle('mayActForContacts')} />
            </Field>
          )}
          <FormError form={form} />
        </DialogBody>
        <DialogFooter>
          <Button onClick={onClose}>{common('cancel')}</Button>
          <Button type="submit" variant="primary" loading={form.pending}>
            {t('create')}
          </Button>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
