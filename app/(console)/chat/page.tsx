import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { chatAgentChoices } from '@/components/chat/choices';
import { loadPlace } from '@/components/chat/load-place';
import { MemberChat } from '@/components/chat/member-chat';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('chat.title');

export default async function ChatPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  await requireViewer();
  await loadPlace('/chat', searchParams);
  return (
    <Prefetch load={(q) => [chatAgentChoices(q)]}>
      <MemberChat />
    </Prefetch>
  );
}
