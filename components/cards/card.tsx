'use client';

import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useMemo, useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { INITIAL_SIZING } from './height';
import { RunningCard } from './running-card';
import { TextResult } from './text-result';
import { TimelinePanel } from './timeline/timeline-panel';
import type { Finding } from './timeline/types';
import type { CardCall, CardHost } from './types';

/** A call's card. Keep it mounted and give it a later call, and that result is pushed into the same frame. */
export function Card({ call, host }: { call: CardCall; host: CardHost }): ReactNode {
  const t = useTranslations('cards');
  const common = useTranslations('common');
  const messageOf = useErrorMessage();
  const { hash } = call.card;
  // Kept here, because allowing an origin from the timeline starts the card afresh.
  const [isOpen, setOpen] = useState(false);
  const [firstCallId] = useState(call.id);
  const loaded = useQuery({
    queryKey: ['card', hash],
    async queryFn() {
      // The bridge brings the MCP SDK with it, so it loads with the first card and not with the page.
      const [{ startCard }, html] = await Promise.all([import('./card-session'), host.loadHtml(call.id)]);
      return { start: startCard, html };
    },
    enabled: hash !== null,
    staleTime: 'static',
  });

  // A frame keeps the policy that it was loaded with, so a change of origins makes a new one.
  const sandbox = useQuery({
    queryKey: ['card sandbox', firstCallId],
    queryFn: () => host.loadSandbox(call.id),
    enabled: hash !== null,
    gcTime: 0,
  });

  // An origin would be allowed for the tool's new server, and this card would still not reach it.
  const hasToolMoved = sandbox.data?.hasToolMoved;
  const ownHost = useMemo(
    () => (hasToolMoved ? { ...host, allowOrigin: undefined } : host),
    [host, hasToolMoved],
  );

  if (loaded.data && sandbox.data) {
    return (
      <>
        {hasToolMoved && host.showsTimeline && (
          <Callout title={t('moved.title')} className="mb-2">
            {t('moved.hint')}
          </Callout>
        )}
        <RunningCard
          key={`${hash} ${sandbox.data.path}`}
          call={call}
          host={ownHost}
          sandbox={sandbox.data}
          timeline={{ isOpen, setOpen }}
          {...loaded.data}
        />
      </>
    );
  }
  const failed = [loaded, sandbox].filter((query) => query.isError);
  if (hash !== null && failed.length === 0) {
    return (
      <div className="box-content rounded-xl border bg-surface" style={{ height: INITIAL_SIZING.height }} />
    );
  }
  const retry = failed.length > 0 && (
    <Button size="sm" onClick={() => Promise.all(failed.map((query) => query.refetch()))}>
      {common('retry')}
    </Button>
  );
  const reason = failed[0] ? messageOf(failed[0].error) : (call.card.error ?? '');
  const finding: Finding = { kind: 'unreadable', level: 'failure', subject: call.card.uri, evidence: reason };
  return (
    <div className="flex flex-col gap-2">
      <TextResult result={call.result} />
      <Callout tone="warning" title={t('unreadable')} action={retry}>
        {reason}
      </Callout>
      {host.showsTimeline && hash === null && (
        <TimelinePanel
          call={call}
          report={{ entries: [], dropped: 0, findings: [finding], isSettled: true }}
          isOpen={isOpen}
          setOpen={setOpen}
        />
      )}
    </div>
  );
}
