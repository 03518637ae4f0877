'use client';

import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { INITIAL_SIZING } from './height';
import { RunningCard } from './running-card';
import { TextResult } from './text-result';
import type { CardCall, CardHost } from './types';

/** A call's card. Keep it mounted and give it a later call, and that result is pushed into the same frame. */
export function Card({ call, host }: { call: CardCall; host: CardHost }): ReactNode {
  const t = useTranslations('cards');
  const common = useTranslations('common');
  const messageOf = useErrorMessage();
  const { hash } = call.card;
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

  if (loaded.data) return <RunningCard key={hash} call={call} host={host} {...loaded.data} />;
  if (hash !== null && !loaded.isError) {
    return (
      <div className="box-content rounded-xl border bg-surface" style={{ height: INITIAL_SIZING.height }} />
    );
  }
  const retry = loaded.isError && (
    <Button size="sm" onClick={() => loaded.refetch()}>
      {common('retry')}
    </Button>
  );
  return (
    <div className="flex flex-col gap-2">
      <TextResult result={call.result} />
      <Callout tone="warning" title={t('unreadable')} action={retry}>
        {loaded.isError ? messageOf(loaded.error) : call.card.error}
      </Callout>
    </div>
  );
}
