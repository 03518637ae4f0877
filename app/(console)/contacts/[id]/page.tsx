import type { Metadata } from 'next';
import { cache, type ReactNode } from 'react';
import { ContactPage } from '@/components/contacts/contact-page';
import { conversationsInput, credentialsOf } from '@/components/contacts/list-params';
import { recentExecutionsInput } from '@/components/executions/list-params';
import { orNotFound, Prefetch, requireViewer, serverApi } from '@/lib/console/server';

interface RouteProps {
  params: Promise<{ id: string }>;
}

const readContact = cache(async (id: string) => {
  await requireViewer('admin');
  return orNotFound((await serverApi()).contacts.get({ id }));
});

export async function generateMetadata({ params }: RouteProps): Promise<Metadata> {
  return { title: (await readContact((await params).id)).name };
}

export default async function ContactRoute({ params }: RouteProps): Promise<ReactNode> {
  const contact = await readContact((await params).id);
  const { id } = contact;
  return (
    <Prefetch
      load={(queries) => [
        { queryKey: queries.contacts.get.queryKey({ input: { id } }), queryFn: () => contact },
        credentialsOf(queries, id),
        queries.grants.contactConnectors.queryOptions({ input: { id, page: 1, pageSize: 10 } }),
        queries.conversations.list.queryOptions({ input: conversationsInput(id) }),
        queries.executions.list.queryOptions({ input: recentExecutionsInput({ contactId: id }) }),
      ]}
    >
      <ContactPage id={id} />
    </Prefetch>
  );
}
