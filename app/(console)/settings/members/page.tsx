import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { allInvitations, memberList } from '@/components/members/list-params';
import { Members } from '@/components/members/members';
import { unsorted } from '@/lib/console/list-params';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('members.title');

export default async function MembersPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  await requireViewer('admin');
  const input = unsorted(await memberList.load(searchParams));
  return (
    <Prefetch load={(queries) => [queries.members.list.queryOptions({ input }), allInvitations(queries)]}>
      <Members />
    </Prefetch>
  );
}
