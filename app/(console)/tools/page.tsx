import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { toolList } from '@/components/tools/list-params';
import { Tools } from '@/components/tools/tools';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('tools.title');

export default async function ToolsPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  await requireViewer('tester');
  const input = await toolList.load(searchParams);
  return (
    <Prefetch load={(queries) => [queries.tools.list.queryOptions({ input })]}>
      <Tools />
    </Prefetch>
  );
}
