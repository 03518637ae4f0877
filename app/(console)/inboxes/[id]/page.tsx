import type { Metadata } from 'next';
import { cache, type ReactNode } from 'react';
import { chatAgentChoices } from '@/components/chat/choices';
import { InboxPage } from '@/components/inboxes/inbox-page';
import { consoleHost } from '@/lib/api/console-host';
import { orNotFound, Prefetch, requireViewer, serverApi } from '@/lib/console/server';

interface RouteProps {
  params: Promise<{ id: string }>;
}

const readInbox = cache(async (id: string) => {
  await requireViewer('admin');
  return orNotFound((await serverApi()).inboxes.get({ id }));
});

export async function generateMetadata({ params }: RouteProps): Promise<Metadata> {
  return { title: (await readInbox((await params).id)).name };
}

export default async function InboxRoute({ params }: RouteProps): Promise<ReactNode> {
  const inbox = await readInbox((await params).id);
  return (
    <Prefetch
      load={(queries) => [
        { queryKey: queries.inboxes.get.queryKey({ input: { id: inbox.id } }), queryFn: () => inbox },
        chatAgentChoices(queries),
      ]}
    >
      <InboxPage id={inbox.id} publicUrl={consoleHost().publicUrl} />
    </Prefetch>
  );
}
