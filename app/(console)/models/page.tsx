import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { agentChoices } from '@/components/chat/choices';
import { modelList } from '@/components/models/list-params';
import { Models } from '@/components/models/models';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('models.title');

export default async function ModelsPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  await requireViewer('tester');
  const input = await modelList.load(searchParams);
  return (
    <Prefetch load={(queries) => [queries.models.list.queryOptions({ input }), agentChoices(queries)]}>
      <Models />
    </Prefetch>
  );
}
