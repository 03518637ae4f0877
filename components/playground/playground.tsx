'use client';

import { useQuery } from '@tanstack/react-query';
import { ScrollText } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useQueryStates } from 'nuqs';
import { useState, type ReactNode } from 'react';
import { agentChoices } from '@/components/chat/choices';
import { placeParams } from '@/components/chat/place';
import { Workspace } from '@/components/chat/workspace';
import { Page } from '@/components/console/page';
import { Pending } from '@/components/console/pending';
import { Badge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { Tooltip } from '@/components/ui/tooltip';
import { queries } from '@/lib/console/api';
import { Conversation } from './conversation';
import { NoAgents } from './no-agents';
import { WhoPicker } from './who-picker';

function ExecutionsLink({ conversationId }: { conversationId: string }): ReactNode {
  const t = useTranslations('playground');
  return (
    <Tooltip content={t('executions')}>
      <ButtonLink
        variant="ghost"
        size="icon"
        aria-label={t('executions')}
        href={`/executions?conversationId=${conversationId}`}
        className="max-sm:hidden"
      >
        <ScrollText />
      </ButtonLink>
    </Tooltip>
  );
}

export function Playground(): ReactNode {
  const t = useTranslations('playground');
  const [params, setParams] = useQueryStates(placeParams);
  const list = useQuery(agentChoices(queries));
  const listed = list.data ?? [];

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
    const contact = params.contact || null;
    const place = {
      agent: agent.id,
      conversation: params.conversation || null,
      contact,
      anonymous: params.anonymous && !contact,
    };
    return (
      <Workspace
        path="/playground"
        place={place}
        title={t('title')}
        agents={found ? listed : [agent, ...listed]}
        choices={
          <>
            <Badge className="max-xl:hidden">
              <span className="max-w-40 truncate">{agent.modelName ?? t('noModelBadge')}</span>
            </Badge>
            <WhoPicker
              who={place}
              onChange={(who) =>
                void setParams({ ...who, agent: agent.id, conversation: null }, { history: 'push' })
              }
            />
          </>
        }
        actions={place.conversation && <ExecutionsLink conversationId={place.conversation} />}
      >
        {(visit) => <Conversation agent={agent} visit={visit} />}
      </Workspace>
    );
  }
  const failed = [list, lookup].find((query) => query.isError);
  return (
    <Page
      title={t('title')}
      back={lookup.isError ? { href: '/playground', label: t('otherAgents') } : undefined}
    >
      {list.data?.length === 0 ? <NoAgents /> : <Pending query={failed ?? list} className="panel" />}
    </Page>
  );
}
