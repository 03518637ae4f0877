import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { Executions } from '@/components/executions/executions';
import { executionList } from '@/components/executions/list-params';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('executions.title');

export default async function ExecutionsPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  await requireViewer('tester');
  const input = await executionList.load(searchParams);
  const { id } = await searchParams;
  return (
    <Prefetch
      load={(queries) => [
        queries.executions.list.queryOptions({ input }),
        typeof id === 'string' && queries.executions.get.queryOptions({ input: { id } }),
      ]}
    >
      <Executions />
    </Prefetch>
  );
}
