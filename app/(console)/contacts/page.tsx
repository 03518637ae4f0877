import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { Contacts } from '@/components/contacts/contacts';
import { contactList } from '@/components/contacts/list-params';
import { consoleHost } from '@/lib/api/console-host';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('contacts.title');

export default async function ContactsPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  await requireViewer('admin');
  const input = await contactList.load(searchParams);
  return (
    <Prefetch load={(queries) => [queries.contacts.list.queryOptions({ input })]}>
      <Contacts publicUrl={consoleHost().publicUrl} />
    </Prefetch>
  );
}
