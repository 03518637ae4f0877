import { Cable } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { cn } from '@/components/ui/cn';
import type { CatalogEntry } from './catalog';

export function EntrySummary({ entry, whole }: { entry: CatalogEntry; whole?: boolean }): ReactNode {
  const t = useTranslations('playground.commands');
  return (
    <span className="flex min-w-0 flex-1 flex-col gap-0.5 text-left">
      <span className="flex h-5 items-center gap-2">
        {entry.isStandIn ? (
          <>
            <Cable className="size-3.5 text-accent-text" />
            <span className="truncate font-medium">{t('connect', { tool: entry.toolName })}</span>
          </>
        ) : (
          <span className="truncate font-mono text-xs font-medium">{entry.name}</span>
        )}
        {entry.hasCard && <Badge tone="accent">{t('card')}</Badge>}
        {entry.destructive && <Badge tone="danger">{t('destructive')}</Badge>}
        <span className="min-w-0 flex-1 truncate text-right text-xs text-muted-foreground">
          {!entry.isStandIn && entry.toolName}
        </span>
      </span>
      <span
        className={cn('text-xs text-muted-foreground', whole ? 'line-clamp-3 wrap-anywhere' : 'truncate')}
      >
        {entry.description}
      </span>
    </span>
  );
}
