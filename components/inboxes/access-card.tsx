import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { SettingsCard } from '@/components/console/settings-card';
import { useForm, type FormOf } from '@/components/console/use-form';
import { Callout } from '@/components/ui/callout';
import { Field } from '@/components/ui/field';
import { Switch } from '@/components/ui/switch';
import { api, queries } from '@/lib/console/api';
import type { Inbox } from '@/lib/features/inboxes/schemas';
import { ExposureList } from './exposure';
import { AgentField, SitesField, sitesIn } from './fields';

type Values = Pick<Inbox, 'agentId' | 'allowsAnonymous'> & { allowedOrigins: string };

export function AccessCard({ inbox }: { inbox: Inbox }): ReactNode {
  const t = useTranslations('inboxes.access');
  const form: FormOf<Values> = useForm({
    initial: {
      agentId: inbox.agentId,
      allowsAnonymous: inbox.allowsAnonymous,
      allowedOrigins: inbox.allowedOrigins.join('\n'),
    },
    validate: () => ({ allowsAnonymous: opensUp && !exposure.data ? t('unseen') : undefined }),
    submit: (values) =>
      api.inboxes.update({ id: inbox.id, ...values, allowedOrigins: sitesIn(values.allowedOrigins) }),
  });
  const { agentId, allowsAnonymous } = form.values;
  const exposure = useQuery(
    queries.inboxes.exposure.queryOptions({ input: { id: agentId }, enabled: allowsAnonymous }),
  );
  const hasMoved = agentId !== inbox.agentId;
  const opensUp = allowsAnonymous && (!inbox.allowsAnonymous || hasMoved);

  return (
    <SettingsCard
      form={form}
      title={t('title')}
      note={t('note')}
      submitLabel={opensUp ? t('open') : undefined}
    >
      <AgentField {...form.text('agentId')} />
      {hasMoved && <Callout>{t('moved', { agent: inbox.agentName })}</Callout>}
      <SitesField {...form.text('allowedOrigins')} />
      <Field inline name="allowsAnonymous" label={t('anonymous')} hint={t('anonymousHint')}>
        <Switch {...form.toggle('allowsAnonymous')} />
      </Field>
      {allowsAnonymous && <ExposureList query={exposure} />}
    </SettingsCard>
  );
}
