'use client';

import { useQuery } from '@tanstack/react-query';
import { Bot, MessagesSquare } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import { useEffect, type ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { PendingPage } from '@/components/console/pending';
import { useViewer } from '@/components/console/viewer';
import { ToolExamination } from '@/components/doctor/tool-examination';
import { RecentExecutions } from '@/components/executions/recent-executions';
import { Badge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { Tabs } from '@/components/ui/tabs';
import { queries } from '@/lib/console/api';
import type { Tool } from '@/lib/features/tools/schemas';
import { Authorization } from './authorization';
import { Picker } from './picker/picker';
import { Settings } from './settings/settings';
import { SwitchedOff } from './switch-tool';
import { ToolAddress, ToolStatus } from './tool-status';
import { useServerTools } from './use-tool';

const parseAsTab = parseAsStringLiteral([
  'picker',
  'authorization',
  'settings',
  'calls',
  'doctor',
]).withDefault('picker');

function NextStep({ tool }: { tool: Tool }): ReactNode {
  const t = useTranslations('tools.page');
  const isAdmin = useViewer().can('admin');
  const [agent] = tool.agents;
  if (agent)
    return (
      <ButtonLink href={`/playground?agent=${agent.id}`}>
        <MessagesSquare />
        {t('playground')}
      </ButtonLink>
    );
  return (
    isAdmin && (
      <ButtonLink href={`/agents?new=1&tool=${tool.id}`}>
        <Bot />
        {t('createAgent')}
      </ButtonLink>
    )
  );
}

function Calls({ toolId }: { toolId: string }): ReactNode {
  const t = useTranslations('tools.page');
  return (
    <div className="flex flex-col gap-3">
      <RecentExecutions toolId={toolId} />
      <Link href={`/executions?toolId=${toolId}`} className="link self-start">
        {t('allCalls')}
      </Link>
    </div>
  );
}

function ToolView({ tool, reread }: { tool: Tool; reread: () => unknown }): ReactNode {
  const t = useTranslations('tools');
  const isAdmin = useViewer().can('admin');
  const [named, setTab] = useQueryState('tab', parseAsTab);
  const tab = named === 'authorization' && !isAdmin ? 'picker' : named;
  const [asked, setContactId] = useQueryState('contact');
  const canListAsContact = isAdmin && tool.authSubject !== 'member';
  const contactId = canListAsContact ? asked : null;
  const catalog = useServerTools(tool.id, contactId, `${tool.updatedAt} ${tool.grantCount}`);

  // Reading the catalog also updates the tool's status.
  const readAt = Math.max(catalog.dataUpdatedAt, catalog.errorUpdatedAt);
  useEffect(() => {
    if (readAt) reread();
  }, [readAt, reread]);

  function openTab(next: typeof tab): void {
    // Someone may have connected again meanwhile, which changes nothing on the tool itself.
    if (tab === 'authorization' && catalog.isError) void catalog.refetch();
    void setTab(next);
  }

  const authorization = {
    value: 'authorization',
    label: t('page.authorization'),
    content: tab === 'authorization' && <Authorization tool={tool} />,
  } as const;
  const picker = (
    <Picker
      tool={tool}
      catalog={catalog}
      contactId={contactId}
      listAs={canListAsContact && setContactId}
      openTab={openTab}
    />
  );
  return (
    <Page
      title={tool.displayName}
      badge={<ToolStatus tool={tool} />}
      description={
        <>
          <ToolAddress tool={tool} /> · {t(`transports.${tool.transport}`)} ·{' '}
          {t(`subjects.${tool.authSubject}`)}
          {tool.hasCertificateException && (
            <Badge tone="warning" className="ml-2">
              {t('settings.connection.exception')}
            </Badge>
          )}
        </>
      }
      back={{ href: '/tools', label: t('title') }}
      actions={<NextStep tool={tool} />}
    >
      {!tool.isActive && <SwitchedOff tool={tool} />}
      <Tabs
        keepMounted
        label={tool.displayName}
        value={tab}
        onValueChange={openTab}
        tabs={[
          { value: 'picker', label: t('page.picker'), content: picker },
          ...(isAdmin ? [authorization] : []),
          { value: 'settings', label: t('page.settings'), content: <Settings tool={tool} /> },
          { value: 'calls', label: t('page.calls'), content: tab === 'calls' && <Calls toolId={tool.id} /> },
          {
            value: 'doctor',
            label: t('page.doctor'),
            content: tab === 'doctor' && <ToolExamination tool={tool} />,
          },
        ]}
      />
    </Page>
  );
}

export function ToolPage({ id }: { id: string }): ReactNode {
  const t = useTranslations('tools');
  const query = useQuery(queries.tools.get.queryOptions({ input: { id } }));
  if (query.data) return <ToolView key={id} tool={query.data} reread={query.refetch} />;
  return <PendingPage query={query} back={{ href: '/tools', label: t('title') }} />;
}
