import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { ApiKeys } from '@/components/settings/api-keys';
import { apiKeyList } from '@/components/settings/list-params';
import { consoleHost } from '@/lib/api/console-host';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('settings.apiKeys.title');

export default async function ApiKeysPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  await requireViewer('admin');
  const { page, pageSize } = await apiKeyList.load(searchParams);
  return (
    <Prefetch load={(queries) => [queries.apiKeys.list.queryOptions({ input: { page, pageSize } })]}>
      <ApiKeys publicUrl={consoleHost().publicUrl} />
    </Prefetch>
  );
}
