'use client';

import { skipToken, useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Facts } from '@/components/console/facts';
import { Pending } from '@/components/console/pending';
import { useOpenRow } from '@/components/console/table/use-list';
import { clientsConversationId } from '@/components/gateway/conversation-id';
import { ButtonLink } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { CodeBlock, JsonBlock } from '@/components/ui/code-block';
import { CopyButton } from '@/components/ui/copy-button';
import { DialogBody, Drawer } from '@/components/ui/dialog';
import { Link } from '@/components/ui/link';
import { ServerText } from '@/components/ui/server-text';
import { Skeleton } from '@/components/ui/skeleton';
import { DateTime, Duration } from '@/components/ui/time';
import { queries } from '@/lib/console/api';
import { isApiError } from '@/lib/console/errors';
import { LISTING, type Execution } from '@/lib/features/executions/schemas';
import { ContactLink } from './contact-link';
import { RunAgain } from './run-again';
import { ExecutionStatus, STATUS_TONES } from './status';

function Payload({ part, value, cut }: { part: string; value: unknown; cut: boolean }): ReactNode {
  const t = useTranslations('executions');
  if (cut)
    return <CodeBlock json label={t('cut', { part })} text={String(value)} className="max-h-[60dvh]" />;
  return value !== null && <JsonBlock label={part} value={value} className="max-h-[60dvh]" />;
}

function AgentLink({ id }: { id: string }): ReactNode {
  const t = useTranslations('executions');
  const { data, error } = useQuery(queries.agents.get.queryOptions({ input: { id } }));
  if (error) return isApiError(error, 'NOT_FOUND') ? t('deletedAgent') : id;
  if (!data) return <Skeleton className="inline-block h-3 w-28" />;
  return (
    <Link href={`/agents?id=${id}`} className="link">
      {data.name}
    </Link>
  );
}

function Details({ execution }: { execution: Execution }): ReactNode {
  const t = useTranslations('executions');
  const doctor = useTranslations('doctor.ask');
  const { id, status, toolId, agentId, contactId, conversationId, retryCount } = execution;
  return (
    <DialogBody>
      {status !== 'ok' && (
        <Callout
          tone={STATUS_TONES[status]}
          title={t(`explanations.${status}`)}
          action={
            status === 'failed' && (
              <ButtonLink size="sm" href={`/tools/${toolId}?tab=doctor`}>
                {doctor('button')}
              </ButtonLink>
            )
          }
        >
          {execution.error && (
            <p className="whitespace-pre-wrap">
              <ServerText text={execution.error} />
            </p>
          )}
        </Callout>
      )}
      <Facts
        items={[
          { label: t('status'), value: <ExecutionStatus status={status} /> },
          { label: t('time'), value: <DateTime value={execution.createdAt} /> },
          { label: t('duration'), value: <Duration ms={execution.durationMs} /> },
          retryCount > 0 && { label: t('retries'), value: retryCount },
          {
            label: t('tool'),
            value: (
              <Link href={`/tools/${toolId}`} className="link">
                {execution.toolName}
              </Link>
            ),
          },
          agentId && { label: t('agent'), value: <AgentLink id={agentId} /> },
          contactId && { label: t('contact'), value: <ContactLink id={contactId} /> },
          conversationId && {
            label: t('conversation'),
            value: (
              <Link href={`/executions?${new URLSearchParams({ conversationId })}`} className="link">
                {clientsConversationId(conversationId) ?? t('showExecutions')}
              </Link>
            ),
          },
          { label: t('source'), value: t(`sources.${execution.source}`) },
          { label: t('category'), value: t(`categories.${execution.category}`) },
          execution.credits > 0 && { label: t('cost'), value: t('credits', { count: execution.credits }) },
          {
            label: t('id'),
            value: (
              <span className="flex items-center gap-1 font-mono text-xs">
                {id}
                <CopyButton text={id} label={t('copyId')} className="-my-1.5" />
              </span>
            ),
          },
        ]}
      />
      {execution.isWithheld && <Callout>{t('withheld')}</Callout>}
      <Payload part={t('input')} value={execution.input} cut={execution.inputCut} />
      <Payload part={t('output')} value={execution.output} cut={execution.outputCut} />
    </DialogBody>
  );
}

/** The execution named by `?id=`. One that is among `rows` shows at once. */
export function ExecutionDrawer({ rows }: { rows: Execution[] | undefined }): ReactNode {
  const t = useTranslations('executions');
  const [id, open] = useOpenRow();
  const query = useQuery(queries.executions.get.queryOptions({ input: id ? { id } : skipToken }));
  const execution = rows?.find((row) => row.id === id) ?? query.data;
  const title = execution ? <span className="font-mono">{execution.serverToolName}</span> : t('execution');
  return (
    <Drawer open={!!id} onOpenChange={() => open(null)} title={title} className="max-w-2xl">
      {execution ? (
        <>
          <Details key={execution.id} execution={execution} />
          {!execution.isWithheld && execution.serverToolName !== LISTING && (
            <RunAgain execution={execution} onRan={open} />
          )}
        </>
      ) : (
        <DialogBody>
          <Pending query={query} className="-m-5" />
        </DialogBody>
      )}
    </Drawer>
  );
}
