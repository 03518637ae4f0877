import type { Metadata } from 'next';
import { cache, type ReactNode } from 'react';
import { recentExecutionsInput } from '@/components/executions/list-params';
import { ToolPage } from '@/components/tools/tool-page';
import { orNotFound, Prefetch, requireViewer, serverApi } from '@/lib/console/server';

interface RouteProps {
  params: Promise<{ id: string }>;
}

const readTool = cache(async (id: string) => {
  await requireViewer('tester');
  const api = await serverApi();
  return orNotFound(api.tools.get({ id }));
});

export async function generateMetadata({ params }: RouteProps): Promise<Metadata> {
  const tool = await readTool((await params).id);
  return { title: tool.displayName };
}

export default async function ToolRoute({ params }: RouteProps): Promise<ReactNode> {
  const tool = await readTool((await params).id);
  const { id } = tool;
  return (
    <Prefetch
      load={(queries) => [
        { queryKey: queries.tools.get.queryKey({ input: { id } }), queryFn: () => tool },
        queries.executions.list.queryOptions({ input: recentExecutionsInput({ toolId: id }) }),
      ]}
    >
      <ToolPage id={id} />
    </Prefetch>
  );
}
