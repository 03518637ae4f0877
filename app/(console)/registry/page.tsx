import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { registryList } from '@/components/registry/list-params';
import { Registry } from '@/components/registry/registry';
import { consoleHost } from '@/lib/api/console-host';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireViewer } from '@/lib/console/server';
import { callbackUrls } from '@/lib/features/grants/callback-urls';

export const generateMetadata = titled('registry.title');

export default async function RegistryPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  await requireViewer('admin');
  const input = await registryList.load(searchParams);
  const { tool } = await searchParams;
  return (
    <Prefetch
      load={({ registry, tools }) => [
        registry.list.queryOptions({ input }),
        typeof tool === 'string' && tools.get.queryOptions({ input: { id: tool } }),
      ]}
    >
      <Registry callbacks={callbackUrls(consoleHost().publicUrl)} />
    </Prefetch>
  );
}
