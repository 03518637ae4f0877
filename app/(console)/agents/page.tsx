import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { Agents } from '@/components/agents/agents';
import { agentList, ALL_CHOICES } from '@/components/agents/list-params';
import { consoleHost } from '@/lib/api/console-host';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('agents.title');

export default async function AgentsPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  await requireViewer('tester');
  const input = await agentList.load(searchParams);
  return (
    <Prefetch
      load={({ agents, models, tools }) => [
        agents.list.queryOptions({ input }),
        models.list.queryOptions({ input: ALL_CHOICES }),
        tools.list.queryOptions({ input: ALL_CHOICES }),
      ]}
    >
      <Agents publicUrl={consoleHost().publicUrl} />
    </Prefetch>
  );
}
