import type { Metadata } from 'next';
import { cache, type ReactNode } from 'react';
import { ALL_CHOICES } from '@/components/agents/list-params';
import { ContactPage } from '@/components/contacts/contact-page';
import { conversationsInput } from '@/components/contacts/list-params';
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
      load={({ contacts, credentials, grants, conversations, executions }) => [
        { queryKey: contacts.get.queryKey({ input: { id } }), queryFn: () => contact },
        credentials.list.queryOptions({ input: { id, ...ALL_CHOICES } }),
        grants.contactConnectors.queryOptions({ input: { id, page: 1, pageSize: 10 } }),
        conversations.list.queryOptions({ input: conversationsInput(id) }),
        executions.list.queryOptions({ input: recentExecutionsInput({ contactId: id }) }),
      ]}
    >
      <ContactPage id={id} />
    </Prefetch>
  );
}
