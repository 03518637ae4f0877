import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useId, useState, type ReactNode } from 'react';
import { ContactPicker } from '@/components/contacts/contact-picker';
import { Badge, StatusDot, type Tone } from '@/components/ui/badge';
import { cn } from '@/components/ui/cn';
import { Skeleton } from '@/components/ui/skeleton';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { queries } from '@/lib/console/api';
import type { HeaderPreview as Preview, Tool } from '@/lib/features/tools/schemas';
import { withoutSecrets } from '../connection/headers';
import type { Connection } from '../connection/use-connection';

const VERDICTS: Record<Preview['verdict'], Tone> = {
  ready: 'success',
  must_connect: 'warning',
  not_offered: 'neutral',
};
const STATES = { sent: 'success', overridden: 'neutral', left_out: 'warning' } as const;
const NOTE = 'border-t px-3 py-2.5 wrap-anywhere';

function Headers({ headers, verdict }: Preview): ReactNode {
  const t = useTranslations('tools.preview');
  return (
    <ol className="flex flex-col gap-2.5 border-t px-3 py-3">
      {headers.map(({ name, value, source, state, missingVariable }) => (
        <li key={`${source} ${name}`} className="flex items-start gap-3">
          <div className="min-w-0 flex-1 text-xs wrap-anywhere">
            <p className={cn('font-mono', state !== 'sent' && 'text-muted-foreground')}>
              <span className={cn(state !== 'sent' && 'line-through')}>{name}</span>: {value}
            </p>{' '}
            <p className="text-muted-foreground">
              {t(`sources.${source}`)}
              {state === 'overridden' && ` · ${t('overriddenBy')}`}
              {missingVariable && ` · ${t('missing', { variable: `{{${missingVariable}}}` })}`}
            </p>
          </div>{' '}
          {(verdict === 'ready' || state !== 'sent') && (
            <Badge tone={STATES[state]}>{t(`states.${state}`)}</Badge>
          )}
        </li>
      ))}
    </ol>
  );
}

/** What a call would carry with the connection as it is typed, saved or not. */
export function HeaderPreview({ tool, connection }: { tool: Tool; connection: Connection }): ReactNode {
  const t = useTranslations('tools.preview');
  const messageOf = useErrorMessage();
  const id = useId();
  const [contactId, setContactId] = useState<string | null>(null);
  const { authSubject, rawMcpHeader } = connection.input;
  const [agent] = tool.agents;
  const isUnfinished = !!connection.problems.rawMcpHeader;
  const input = {
    id: tool.id,
    contactId: contactId ?? undefined,
    agentId: agent?.id,
    authSubject,
    rawMcpHeader: withoutSecrets(rawMcpHeader, connection.kept),
  };
  const query = useQuery(
    queries.tools.previewHeaders.queryOptions({
      input: isUnfinished ? skipToken : input,
      placeholderData: keepPreviousData,
    }),
  );

  function body(): ReactNode {
    if (isUnfinished) return <p className={cn(NOTE, 'text-muted-foreground')}>{t('unfinished')}</p>;
    if (query.isError) return <p className={cn(NOTE, 'text-danger')}>{messageOf(query.error)}</p>;
    if (!query.data) return <Skeleton className="m-3 mt-0 h-16" />;
    const { verdict } = query.data;
    const who = contactId ? 'contact' : 'you';
    return (
      <>
        {verdict !== 'not_offered' && <Headers {...query.data} />}
        <output className={cn(NOTE, 'block')}>
          <StatusDot tone={VERDICTS[verdict]} className="items-baseline whitespace-normal">
            {verdict === 'ready' && (agent ? t('readyWith', { agent: agent.name }) : t('ready'))}
            {verdict === 'must_connect' && t(`mustConnect.${who}`)}
            {verdict === 'not_offered' && t(`notOffered.${authSubject === 'member' ? 'member' : who}`)}
          </StatusDot>
        </output>
      </>
    );
  }

  return (
    <section aria-labelledby={id} aria-busy={query.isFetching} className="rounded-lg border bg-subtle">
      <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1.5 py-1.5 pr-1.5 pl-3">
        <h3 id={id} className="font-medium">
          {t('title')}
        </h3>
        <ContactPicker label={t('as')} nobody={t('you')} value={contactId} onChange={setContactId} />
      </div>
      {body()}
    </section>
  );
}
