import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { agentChoices, modelChoices } from '@/components/chat/choices';
import { loadPlace } from '@/components/chat/load-place';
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
        agentChoices(q),
        modelChoices(q),
        contact && q.contacts.get.queryOptions({ input: { id: contact } }),
      ]}
    >
      <Playground />
    </Prefetch>
  );
}
