import { createTanstackQueryUtils } from '@orpc/tanstack-query';
import { useInfiniteQuery } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type MouseEvent, type ReactNode } from 'react';
import { LoadFailure } from '@/components/console/load-failure';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Skeleton } from '@/components/ui/skeleton';
import { RelativeTime } from '@/components/ui/time';
import type { ApiClient } from '@/lib/api/router';
import type { Conversation, ListConversationsInput } from '@/lib/chat/schemas';

interface HistoryListProps {
  client: ApiClient;
  filter?: Pick<ListConversationsInput, 'agentId' | 'as'>;
  currentId: string | null;
  /** Makes each row a link, and has it name its person. For the console, where one can be many people. */
  hrefOf?: (conversation: Conversation) => string;
  onOpen: (conversation: Conversation) => void;
  onCurrentDeleted: () => void;
}

export function HistoryList({
  client,
  filter,
  currentId,
  hrefOf,
  onOpen,
  onCurrentDeleted,
}: HistoryListProps): ReactNode {
  const t = useTranslations('chat.history');
  const common = useTranslations('common');
  const [doomed, setDoomed] = useState<Conversation | null>(null);
  const query = useInfiniteQuery(
    createTanstackQueryUtils(client).conversations.list.infiniteOptions({
      input: (page: number) => ({ ...filter, page }),
      initialPageParam: 1,
      getNextPageParam: (last, _pages, page) => (last.next ? page + 1 : null),
    }),
  );

  if (query.isPending) return <Skeleton className="m-2 h-12" />;
  if (!query.data) return <LoadFailure query={query} />;
  // A conversation that moved between two pages while they loaded is listed once.
  const rows = new Map(query.data.pages.flatMap((page) => page.results).map((row) => [row.id, row]));
  if (rows.size === 0) return <p className="px-4 py-2 text-muted-foreground">{t('empty')}</p>;

  const titleOf = (conversation: Conversation): string => conversation.title || t('untitled');
  function open(event: MouseEvent, conversation: Conversation): void {
    if (hrefOf && (event.metaKey || event.ctrlKey || event.shiftKey)) return;
    event.preventDefault();
    onOpen(conversation);
  }
  async function remove({ id }: Conversation): Promise<void> {
    await client.conversations.delete({ id });
    if (id === currentId) onCurrentDeleted();
    await query.refetch();
  }
  const Row = hrefOf ? 'a' : 'button';

  return (
    <div className="flex min-h-0 flex-1 flex-col gap-1 overflow-y-auto p-2 *:shrink-0">
      <ul className="flex flex-col gap-px">
        {[...rows.values()].map((row) => (
          <li
            key={row.id}
            className="group relative flex items-center rounded-md pr-1 hover:bg-muted/60 has-aria-[current=page]:bg-muted"
          >
            <Row
              href={hrefOf?.(row)}
              aria-current={row.id === currentId ? 'page' : undefined}
              onClick={(event) => open(event, row)}
              className="min-w-0 flex-1 rounded-md py-1.5 pl-2 text-left"
            >
              <span className="block truncate">{titleOf(row)}</span>
              <span className="flex gap-1 text-xs text-muted-foreground">
                {hrefOf && (row.contactId || row.isAnonymous) && (
                  <>
                    <span className="truncate">{row.contactName ?? t('anonymous')}</span>
                    <span aria-hidden>·</span>
                  </>
                )}
                <RelativeTime value={row.updatedAt} className="shrink-0" />
              </span>
            </Row>
            <Button
              variant="ghost"
              size="icon-sm"
              aria-label={t('delete', { title: titleOf(row) })}
              onClick={() => setDoomed(row)}
              className="pointer-fine:opacity-0 pointer-fine:group-focus-within:opacity-100 pointer-fine:group-hover:opacity-100"
            >
              <Trash2 />
            </Button>
          </li>
        ))}
      </ul>
      {query.hasNextPage && (
        <Button
          variant="ghost"
          size="sm"
          loading={query.isFetchingNextPage}
          onClick={() => query.fetchNextPage()}
        >
          {t('more')}
        </Button>
      )}
      {doomed && (
        <ConfirmDialog
          open
          onOpenChange={() => setDoomed(null)}
          title={t('deleteTitle')}
          confirmLabel={common('delete')}
          onConfirm={() => remove(doomed)}
        >
          {t('deleteHint', { title: titleOf(doomed) })}
        </ConfirmDialog>
      )}
    </div>
  );
}
