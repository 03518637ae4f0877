'use client';

import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useQueryStates } from 'nuqs';
import { useState, type ReactNode } from 'react';
import { LoadFailure } from '@/components/console/load-failure';
import { Page } from '@/components/console/page';
import { Skeleton } from '@/components/ui/skeleton';
import { queries } from '@/lib/console/api';
import { NoAgents } from './no-agents';
import { AGENT_CHOICES, playgroundParams } from './params';
import { Workspace } from './workspace';

export function Playground(): ReactNode {
  const t = useTranslations('playground');
  const [params, setParams] = useQueryStates(playgroundParams);
  const list = useQuery(queries.agents.list.queryOptions({ input: AGENT_CHOICES }));
  const listed = list.data?.results ?? [];

  // The agent edited last, fixed once so that someone else's edit does not switch this chat.
  const [defaultId, setDefaultId] = useState<string>();
  if (!defaultId && listed[0]) setDefaultId(listed[0].id);
  const agentId = params.agent || defaultId;

  const found = listed.find(({ id }) => id === agentId);
  const needsLookup = listed.length > 0 && !!agentId && !found;
  const lookup = useQuery(
    queries.agents.get.queryOptions({ input: { id: agentId ?? '' }, enabled: needsLookup }),
  );
  const agent = found ?? (needsLookup ? lookup.data : undefined);

  if (agent) {
    return (
      <Workspace
        agents={found ? listed : [agent, ...listed]}
        agent={agent}
        conversationId={params.conversation || null}
        go={(id, conversation, history) => void setParams({ agent: id, conversation }, { history })}
      />
    );
  }
  const failed = [list, lookup].find((query) => query.isError);
  return (
    <Page
      title={t('title')}
      back={lookup.isError ? { href: '/playground', label: t('otherAgents') } : undefined}
    >
      {list.data?.count === 0 ? (
        <NoAgents />
      ) : failed ? (
        <LoadFailure query={failed} />
      ) : (
        <Skeleton className="h-64" />
      )}
    </Page>
  );
}
