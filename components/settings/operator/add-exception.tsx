'use client';

import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { FormDialog } from '@/components/console/form-dialog';
import { useForm } from '@/components/console/use-form';
import { Field } from '@/components/ui/field';
import { Input, Select, Textarea } from '@/components/ui/input';
import { Segmented } from '@/components/ui/segmented';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { api, queries } from '@/lib/console/api';
import { holdsKey } from '@/lib/features/certificates/private-key';
import { CertificateFacts } from './certificate-facts';

const REACHES = ['host', 'tool'] as const;
const TRUSTS = ['pinned', 'authority'] as const;

/** A link may suggest the place, as `?hostname=` or `?toolId=`. */
export function AddException({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations('members.certificates');
  const messageOf = useErrorMessage();
  const suggested = useSearchParams();
  const form = useForm({
    initial: {
      reach: (suggested.has('toolId') ? 'tool' : 'host') as (typeof REACHES)[number],
      hostname: suggested.get('hostname') ?? '',
      toolId: suggested.get('toolId') ?? '',
      trust: 'pinned' as (typeof TRUSTS)[number],
      certificate: '',
      note: '',
    },
    validate: ({ reach, toolId, certificate }) => ({
      toolId: reach === 'tool' && !toolId ? t('chooseTool') : undefined,
      certificate: holdsKey(certificate) ? t('privateKey') : undefined,
    }),
    submit: ({ reach, hostname, toolId, ...rest }) =>
      api.certificateExceptions.create({ ...rest, ...(reach === 'tool' ? { toolId } : { hostname }) }),
    onSuccess: () => onClose(),
  });
  const { reach, trust, certificate } = form.values;
  const tools = useQuery(queries.certificateExceptions.tools.queryOptions({ enabled: reach === 'tool' }));
  const inspected = useQuery(
    queries.certificateExceptions.inspect.queryOptions({
      input: { certificate },
      enabled: /END\s*CERTIFICATE/i.test(certificate) && !holdsKey(certificate),
      gcTime: 0,
      meta: { manual: true },
    }),
  );
  const unreadable = inspected.isError ? messageOf(inspected.error) : undefined;

  return (
    <FormDialog wide form={form} title={t('addTitle')} submitLabel={t('add')} onClose={onClose}>
      <Field
        name="certificate"
        label={t('certificate')}
        hint={t('certificateHint')}
        error={holdsKey(certificate) ? t('privateKey') : unreadable}
      >
        <Textarea
          spellCheck={false}
          placeholder={t('certificateExample')}
          className="max-h-24 font-mono text-xs"
          {...form.text('certificate')}
        />
      </Field>
      {inspected.data && <CertificateFacts certificate={inspected.data} />}
      <Field name="trust" label={t('trust')} hint={t(`trustHints.${trust}`)}>
        <Segmented
          value={trust}
          onValueChange={(value) => form.set('trust', value)}
          options={TRUSTS.map((value) => ({ value, label: t(`trusts.${value}`) }))}
        />
      </Field>
      <Field name="reach" label={t('appliesTo')} hint={t(`reachHints.${reach}`)}>
        <Segmented
          value={reach}
          onValueChange={(value) => form.set('reach', value)}
          options={REACHES.map((value) => ({ value, label: t(`reaches.${value}`) }))}
        />
      </Field>
      {reach === 'host' ? (
        <Field name="hostname" label={t('hostname')}>
          <Input placeholder={t('hostnameExample')} autoCapitalize="none" {...form.text('hostname')} />
        </Field>
      ) : (
        <Field name="toolId" label={t('tool')} error={tools.isError ? messageOf(tools.error) : undefined}>
          <Select {...form.text('toolId')}>
            <option value="">{t(tools.data?.results.length === 0 ? 'noTools' : 'chooseTool')}</option>
            {tools.data?.results.map((tool) => (
              <option key={tool.id} value={tool.id}>
                {t('toolChoice', tool)}
              </option>
            ))}
          </Select>
        </Field>
      )}
      <Field name="note" label={t('note')} optional>
        <Input {...form.text('note')} />
      </Field>
    </FormDialog>
  );
}
