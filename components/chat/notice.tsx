import { Search } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Callout } from '@/components/ui/callout';
import { ServerText } from '@/components/ui/server-text';
import type { Part } from '@/lib/chat/schemas';

export function Notice({ notice }: { notice: Extract<Part, { type: 'notice' }> }): ReactNode {
  const t = useTranslations('chat.notice');
  const title = t(notice.kind, { subject: notice.subject ?? '' });
  if (notice.kind === 'tool_search') {
    return (
      <p className="flex items-center gap-2 px-3 text-xs wrap-anywhere text-muted-foreground">
        <Search />
        {title}
      </p>
    );
  }
  return (
    <Callout tone={notice.kind === 'model_failed' ? 'danger' : 'warning'} title={title}>
      <ServerText text={notice.detail} />
    </Callout>
  );
}
