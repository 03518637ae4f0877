import { redirect } from 'next/navigation';
import { createLoader, type SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { AGENT_CHOICES, MODEL_CHOICES, playgroundParams } from '@/components/playground/params';
import { Playground } from '@/components/playground/playground';
import { titled } from '@/lib/console/metadata';
import { orNotFound, Prefetch, requireViewer, serverApi } from '@/lib/console/server';

export const generateMetadata = titled('playground.title');

const loadParams = createLoader(playgroundParams);

export default async function PlaygroundPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  await requireViewer('tester');
  const { agent, conversation } = await loadParams(searchParams);
  if (conversation && !agent) {
    const { id, agentId } = await orNotFound((await serverApi()).conversations.get({ id: conversation }));
    redirect(`/playground?agent=${agentId}&conversation=${id}`);
  }
  return (
    <Prefetch
      load={(q) => [
        q.agents.list.queryOptions({ input: AGENT_CHOICES }),
        q.models.list.queryOptions({ input: MODEL_CHOICES }),
      ]}
    >
      <Playground />
    </Prefetch>
  );
}
