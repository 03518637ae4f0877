import type { ReactNode } from 'react';
import { MyConnectors } from '@/components/grants/my-connectors';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('grants.connectors.title');

export default async function ConnectorsPage(): Promise<ReactNode> {
  await requireViewer('member');
  return (
    <Prefetch load={(queries) => [queries.grants.connectors.queryOptions({ input: { page: 1 } })]}>
      <MyConnectors />
    </Prefetch>
  );
}
