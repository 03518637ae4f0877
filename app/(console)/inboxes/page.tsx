import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { Inboxes } from '@/components/inboxes/inboxes';
import { inboxList } from '@/components/inboxes/list-params';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('inboxes.title');

export default async function InboxesPage(props: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  await requireViewer('admin');
  const input = await inboxList.load(props.searchParams);
  return (
    <Prefetch load={({ inboxes }) => [inboxes.list.queryOptions({ input })]}>
      <Inboxes />
    </Prefetch>
  );
}
