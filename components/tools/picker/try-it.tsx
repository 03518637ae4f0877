import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { CallMedia, CallResultBlocks } from '@/components/chat/call-result';
import { useViewer } from '@/components/console/viewer';
import { useContact } from '@/components/contacts/use-contact';
import { SchemaForm } from '@/components/schema-form/schema-form';
import { StatusDot } from '@/components/ui/badge';
import { Callout } from '@/components/ui/callout';
import { JsonBlock } from '@/components/ui/code-block';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Link } from '@/components/ui/link';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { api } from '@/lib/console/api';
import type { CallAnswer, ServerTool, Tool } from '@/lib/features/tools/schemas';
import { reveal } from '../reveal';

type Arguments = Record<string, unknown>;

function Answer({ name, answer: { result, executionId } }: { name: string; answer: CallAnswer }): ReactNode {
  const t = useTranslations('tools.try');
  return (
    <div ref={reveal} className="flex flex-col gap-3 border-t pt-4 scroll-mb-5">
      <div className="flex flex-wrap items-center justify-between gap-x-3">
        <output className="font-medium">
          <StatusDot tone={result.isError ? 'warning' : 'success'}>
            {t(result.isError ? 'toolError' : 'ok')}
          </StatusDot>
        </output>
        <Link href={`/executions?id=${executionId}`} className="link">
          {t('execution')}
        </Link>
      </div>
      <CallMedia result={result} name={name} />
      <CallResultBlocks result={result} />
    </div>
  );
}

export interface TryItProps {
  tool: Tool;
  serverTool: ServerTool;
  /** The contact that it runs as. */
  contactId: string | null;
}

function obstacleTo({
  tool,
  serverTool,
  contactId,
}: TryItProps): 'inactive' | 'off' | 'withheld' | 'noContact' | null {
  if (!tool.isActive) return 'inactive';
  if (!serverTool.enabled) return 'off';
  if (serverTool.withheld) return 'withheld';
  return tool.authSubject === 'contact' && !contactId ? 'noContact' : null;
}

export function TryIt(props: TryItProps): ReactNode {
  const { tool, serverTool, contactId } = props;
  const isAdmin = useViewer().can('admin');
  const contact = useContact(contactId).data?.name ?? contactId;
  const t = useTranslations('tools.try');
  const messageOf = useErrorMessage();
  const { name, destructive } = serverTool;
  const [toConfirm, setToConfirm] = useState<Arguments | null>(null);
  const call = useMutation({
    mutationFn: (args: Arguments) => api.tools.call({ id: tool.id, name, arguments: args, contactId }),
  });
  const obstacle = obstacleTo(props);
  if (obstacle) return <Callout>{t(obstacle, { isAdmin: String(isAdmin) })}</Callout>;
  const run = contact ? t('runAs', { contact }) : t('run');
  return (
    <div className="flex flex-col gap-4">
      <SchemaForm
        key={serverTool.definitionHash}
        schema={serverTool.inputSchema}
        submitLabel={run}
        pending={call.isPending}
        onSubmit={destructive ? setToConfirm : call.mutate}
      />
      {call.isError && <Callout tone="danger">{messageOf(call.error)}</Callout>}
      {call.data && <Answer name={name} answer={call.data} />}
      <ConfirmDialog
        open={!!toConfirm}
        onOpenChange={() => setToConfirm(null)}
        title={t('confirmTitle', { name })}
        confirmLabel={run}
        onConfirm={async () => toConfirm && call.mutate(toConfirm)}
      >
        <p>{t('confirm', { tool: tool.displayName })}</p>
        <JsonBlock value={toConfirm} />
      </ConfirmDialog>
    </div>
  );
}
