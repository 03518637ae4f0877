import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { SettingsCard } from '@/components/console/settings-card';
import { useForm, type FormOf } from '@/components/console/use-form';
import { Callout } from '@/components/ui/callout';
import { Field } from '@/components/ui/field';
import { Select } from '@/components/ui/input';
import { Switch } from '@/components/ui/switch';
import { api, queries } from '@/lib/console/api';
import type { Inbox } from '@/lib/features/inboxes/schemas';
import { ExposureList } from './exposure';
import { AgentField, SitesField, sitesIn } from './fields';

type Values = Pick<Inbox, 'agentId' | 'allowsAnonymous' | 'needsOwnToken'> & {
  allowedOrigins: string;
  visitorRetentionDays: string;
};

const RETENTION_DAYS = [7, 30, 90, 365];

export function AccessCard({ inbox }: { inbox: Inbox }): ReactNode {
  const t = useTranslations('inboxes.access');
  const form: FormOf<Values> = useForm({
    initial: {
      agentId: inbox.agentId,
      allowsAnonymous: inbox.allowsAnonymous,
      needsOwnToken: inbox.needsOwnToken,
      visitorRetentionDays: String(inbox.visitorRetentionDays ?? ''),
      allowedOrigins: inbox.allowedOrigins.join('\n'),
    },
    validate: () => ({ allowsAnonymous: opensUp && !exposure.data ? t('unseen') : undefined }),
    submit: (values) =>
      api.inboxes.update({
        id: inbox.id,
        ...values,
        allowedOrigins: sitesIn(values.allowedOrigins),
        visitorRetentionDays: Number(values.visitorRetentionDays) || null,
      }),
  });
  const { agentId, allowsAnonymous } = form.values;
  const exposure = useQuery(
    queries.inboxes.exposure.queryOptions({ input: { id: agentId }, enabled: allowsAnonymous }),
  );
  const periods = new Set(
    [...RETENTION_DAYS, inbox.visitorRetentionDays ?? []].flat().toSorted((a, b) => a - b),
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
      {allowsAnonymous ? (
        <>
          <ExposureList query={exposure} />
          <Field name="visitorRetentionDays" label={t('retention')}>
            <Select {...form.text('visitorRetentionDays')}>
              {[...periods].map((days) => (
                <option key={days} value={days}>
                  {t('retentionDays', { days })}
                </option>
              ))}
              <option value="">{t('retentionNever')}</option>
            </Select>
          </Field>
        </>
      ) : (
        <Field inline name="needsOwnToken" label={t('ownToken')} hint={t('ownTokenHint')}>
          <Switch {...form.toggle('needsOwnToken')} />
        </Field>
      )}
    </SettingsCard>
  );
}
