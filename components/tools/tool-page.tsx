'use client';

import { useQuery } from '@tanstack/react-query';
import { Bot, MessagesSquare } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import { useEffect, type ReactNode } from 'react';
import { LoadFailure } from '@/components/console/load-failure';
import { Page } from '@/components/console/page';
import { useViewer } from '@/components/console/viewer';
import { RecentExecutions } from '@/components/executions/recent-executions';
import { ButtonLink } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { Tabs } from '@/components/ui/tabs';
import { queries } from '@/lib/console/api';
import type { Tool } from '@/lib/features/tools/schemas';
import { Picker } from './picker/picker';
import { Settings } from './settings/settings';
import { SwitchedOff } from './switch-tool';
import { ToolAddress, ToolStatus } from './tool-status';
import { useServerTools } from './use-tool';

const parseAsTab = parseAsStringLiteral(['picker', 'settings', 'calls']).withDefault('picker');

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
  const [tab, setTab] = useQueryState('tab', parseAsTab);
  const catalog = useServerTools(tool.id, tool.updatedAt);

  // Reading the catalog also updates the tool's status.
  const readAt = Math.max(catalog.dataUpdatedAt, catalog.errorUpdatedAt);
  useEffect(() => {
    if (readAt) reread();
  }, [readAt, reread]);

  const picker = <Picker tool={tool} catalog={catalog} openSettings={() => void setTab('settings')} />;
  return (
    <Page
      title={tool.displayName}
      badge={<ToolStatus status={tool.status} />}
      description={
        <>
          <ToolAddress tool={tool} /> · {t(`transports.${tool.transport}`)}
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
        onValueChange={setTab}
        tabs={[
          { value: 'picker', label: t('page.picker'), content: picker },
          { value: 'settings', label: t('page.settings'), content: <Settings tool={tool} /> },
          { value: 'calls', label: t('page.calls'), content: tab === 'calls' && <Calls toolId={tool.id} /> },
        ]}
      />
    </Page>
  );
}

export function ToolPage({ id }: { id: string }): ReactNode {
  const query = useQuery(queries.tools.get.queryOptions({ input: { id }, meta: { manual: true } }));
  if (query.data) return <ToolView key={id} tool={query.data} reread={query.refetch} />;
  return query.isError && <LoadFailure query={query} />;
}
