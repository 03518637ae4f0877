import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { Agents } from '@/components/agents/agents';
import { agentList } from '@/components/agents/list-params';
import { modelChoices, toolChoices } from '@/components/chat/choices';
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
      load={(queries) => [
        queries.agents.list.queryOptions({ input }),
        modelChoices(queries),
        toolChoices(queries),
      ]}
    >
      <Agents publicUrl={consoleHost().publicUrl} />
    </Prefetch>
  );
}
