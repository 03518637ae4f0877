'use client';

import { useQuery } from '@tanstack/react-query';
import { MessageCircle } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useQueryStates } from 'nuqs';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { Pending } from '@/components/console/pending';
import { useViewer } from '@/components/console/viewer';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import type { ChatAgent } from '@/lib/chat/schemas';
import { queries } from '@/lib/console/api';
import { chatAgentChoices } from './choices';
import { Composer } from './composer';
import { ConversationBody, DraftNote } from './conversation-body';
import { Greeting } from './greeting';
import { placeParams } from './place';
import { focusWithoutKeyboard } from './use-conversation';
import { StartOver, useVisit, type Visit } from './visit';
import { Workspace } from './workspace';

function MemberConversation({ agent, visit }: { agent: ChatAgent; visit: Visit }): ReactNode {
  const t = useTranslations('chat.member');
  const open = useVisit(visit, agent.hasModel);
  const { draft } = open;
  const input = useRef<HTMLTextAreaElement>(null);
  useEffect(() => focusWithoutKeyboard(input.current), []);
  function send(): void {
    draft.send();
    focusWithoutKeyboard(input.current);
  }

  return (
    <ConversationBody
      open={open}
      startOver={<StartOver visit={visit} />}
      welcome={<Greeting agentName={agent.name} description={t(agent.hasModel ? 'welcome' : 'noModel')} />}
    >
      <DraftNote note={draft.note} />
      <Composer
        ref={input}
        value={draft.text}
        files={draft.files}
        onValueChange={draft.edit}
        onSend={send}
        onStop={open.stop}
        placeholder={t('placeholder', { agent: agent.name })}
      />
    </ConversationBody>
  );
}

export function MemberChat(): ReactNode {
  const t = useTranslations('chat');
  const playground = useTranslations('playground.noAgents');
  const isAdmin = useViewer().can('admin');
  const [params] = useQueryStates(placeParams);
  const list = useQuery(chatAgentChoices(queries));
  const agents = list.data ?? [];

  // Fixed once, so that a new agent does not switch this chat.
  const [defaultId, setDefaultId] = useState<string>();
  if (!defaultId && agents[0]) setDefaultId((agents.find(({ hasModel }) => hasModel) ?? agents[0]).id);
  const agent = agents.find(({ id }) => id === (params.agent || defaultId));

  if (agent) {
    const place = {
      agent: agent.id,
      conversation: params.conversation || null,
      contact: null,
      anonymous: false,
    };
    return (
      <Workspace path="/chat" place={place} listsAs="self" title={t('title')} agents={agents}>
        {(visit) => <MemberConversation agent={agent} visit={visit} />}
      </Workspace>
    );
  }
  return (
    <Page title={t('title')}>
      {!list.data ? (
        <Pending query={list} className="panel" />
      ) : agents.length === 0 ? (
        <EmptyState
          icon={<MessageCircle />}
          title={t('member.noAgents')}
          description={t(isAdmin ? 'member.noAgentsAdmin' : 'member.noAgentsHint')}
          className="panel"
        >
          {isAdmin && (
            <ButtonLink variant="primary" href="/agents?new=1">
              {playground('create')}
            </ButtonLink>
          )}
        </EmptyState>
      ) : (
        <EmptyState icon={<MessageCircle />} title={t('member.unknownAgent')} className="panel">
          <ButtonLink href="/chat">{t('member.otherAgents')}</ButtonLink>
        </EmptyState>
      )}
    </Page>
  );
}
