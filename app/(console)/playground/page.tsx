import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { loadPlace } from '@/components/chat/load-place';
import { AGENT_CHOICES, MODEL_CHOICES } from '@/components/playground/params';
import { Playground } from '@/components/playground/playground';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('playground.title');

export default async function PlaygroundPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  await requireViewer('tester');
  const { contact } = await loadPlace('/playground', searchParams);
  return (
    <Prefetch
      load={(q) => [
        q.agents.list.queryOptions({ input: AGENT_CHOICES }),
        q.models.list.queryOptions({ input: MODEL_CHOICES }),
        contact && q.contacts.get.queryOptions({ input: { id: contact } }),
      ]}
    >
      <Playground />
    </Prefetch>
  );
}
