import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useSearchParams } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { Card } from '@/components/console/settings-card';
import { SchemaForm } from '@/components/schema-form/schema-form';
import { Callout } from '@/components/ui/callout';
import { JsonBlock } from '@/components/ui/code-block';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Field } from '@/components/ui/field';
import { Select } from '@/components/ui/input';
import { useErrorMessage } from '@/components/ui/use-error-message';
import type { CallWish } from '@/lib/doctor/patient';
import type { Report } from '@/lib/doctor/schemas';

interface CallPanelProps {
  report: Report;
  isStored: boolean;
  call: (wish: CallWish) => Promise<void>;
}

export function CallPanel({ report: { serverTools }, isStored, call }: CallPanelProps): ReactNode {
  const t = useTranslations('doctor.call');
  const messageOf = useErrorMessage();
  // A link can choose the server tool, but never call it.
  const [name, setName] = useState(useSearchParams().get('call') ?? '');
  const [toConfirm, setToConfirm] = useState<CallWish['arguments'] | null>(null);
  const calling = useMutation({
    mutationFn: (args: CallWish['arguments']) => call({ name, arguments: args }),
    gcTime: 0,
  });
  const chosen = serverTools.find((serverTool) => serverTool.name === name);
  return (
    <Card title={t('title')} description={t('description')} note={t(isStored ? 'stored' : 'unstored')}>
      <Field label={t('serverTool')}>
        <Select value={chosen?.name ?? ''} onChange={({ target }) => setName(target.value)}>
          <option value="">{t('choose')}</option>
          {serverTools.map((serverTool) => (
            <option key={serverTool.name} value={serverTool.name}>
              {serverTool.name}
            </option>
          ))}
        </Select>
      </Field>
      {chosen && (
        <SchemaForm
          key={name}
          schema={chosen.inputSchema}
          submitLabel={t('submit')}
          pending={calling.isPending}
          onSubmit={chosen.mayWrite ? setToConfirm : calling.mutate}
        />
      )}
      {calling.isError && <Callout tone="danger">{messageOf(calling.error)}</Callout>}
      <ConfirmDialog
        open={!!toConfirm}
        onOpenChange={() => setToConfirm(null)}
        title={t('confirmTitle', { name })}
        confirmLabel={t('submit')}
        onConfirm={async () => toConfirm && calling.mutate(toConfirm)}
      >
        <p>{t('confirm')}</p>
        <JsonBlock value={toConfirm} />
      </ConfirmDialog>
    </Card>
  );
}
