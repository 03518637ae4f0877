import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { operatorList } from '@/components/settings/operator/list-params';
import { Organizations } from '@/components/settings/operator/organizations';
import { unsorted } from '@/lib/console/list-params';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireOperator } from '@/lib/console/server';

export const generateMetadata = titled('members.organizations.title');

export default async function OrganizationsPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  await requireOperator();
  const input = unsorted(await operatorList.load(searchParams));
  return (
    <Prefetch load={(queries) => [queries.organizations.list.queryOptions({ input })]}>
      <Organizations />
    </Prefetch>
  );
}
