'use client';

import type { UseQueryResult } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { LoadFailure } from '@/components/console/load-failure';
import { Badge, StatusDot } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ServerText } from '@/components/ui/server-text';
import { Skeleton } from '@/components/ui/skeleton';
import { RelativeTime } from '@/components/ui/time';
import type { Grant } from '@/lib/features/grants/schemas';
import type { Page } from '@/lib/features/schemas';

const TONES = {
  active: 'success',
  needs_scope: 'warning',
  needs_reconnecting: 'danger',
  none: 'neutral',
} as const;

export function Scopes({ names }: { names: string[] }): ReactNode {
  return (
    <span className="flex flex-wrap gap-1">
      {names.map((name) => (
        <Badge
          key={name}
          className="h-auto min-h-5 shrink font-mono font-normal whitespace-normal wrap-anywhere"
        >
          {name}
        </Badge>
      ))}
    </span>
  );
}

/** How a grant stands, and what it takes to put it right. */
export function GrantStatus({ grant }: { grant: Grant | null }): ReactNode {
  const t = useTranslations('grants.status');
  const status = grant?.status ?? 'none';
  const wanted = grant?.wantedScopes.join(', ');
  const remark = grant?.problem ? (
    <ServerText text={grant.problem} />
  ) : (
    wanted && t('wanted', { scopes: wanted })
  );
  return (
    <div>
      <p className="flex flex-wrap gap-x-1">
        <StatusDot tone={TONES[status]}>{t(status)}</StatusDot>
        {grant?.status === 'active' && (
          <RelativeTime value={grant.createdAt} className="text-muted-foreground" />
        )}
      </p>
      {remark && <p className="mt-0.5 pl-4 text-xs wrap-anywhere text-muted-foreground">{remark}</p>}
    </div>
  );
}

interface GrantRowProps {
  title: ReactNode;
  aside?: string;
  description?: string;
  grant: Grant | null;
  /** Its buttons. */
  children: ReactNode;
}

export function GrantRow({ title, aside, description, grant, children }: GrantRowProps): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2.5 px-4 py-3">
      <div className="flex min-w-0 flex-1 basis-36 flex-col gap-1 wrap-anywhere">
        <p className="flex flex-wrap items-baseline gap-x-2">
          <span className="font-medium">{title}</span>
          {aside && <span className="font-mono text-xs text-muted-foreground">{aside}</span>}
        </p>
        {description && <p className="line-clamp-2 text-muted-foreground">{description}</p>}
        <GrantStatus grant={grant} />
      </div>
      <div className="ml-auto flex flex-wrap items-center gap-1.5">{children}</div>
    </li>
  );
}

interface GrantListProps<Row> {
  label: string;
  query: UseQueryResult<Page<Row>, unknown>;
  page: number;
  onPage: (page: number) => void;
  empty: ReactNode;
  /** Answers a `GrantRow`. */
  children: (row: Row) => ReactNode;
}

/** Rows with their buttons, which a table has no room for on a phone or in a drawer. */
export function GrantList<Row>({
  label,
  query,
  page,
  onPage,
  empty,
  children,
}: GrantListProps<Row>): ReactNode {
  const t = useTranslations('common.table');
  const { data } = query;
  if (!data)
    return query.isError ? (
      <div className="panel">
        <LoadFailure query={query} />
      </div>
    ) : (
      <Skeleton className="h-16 rounded-lg" />
    );
  if (data.count === 0) return <div className="panel">{empty}</div>;
  return (
    <div className="flex flex-col gap-2">
      <ul aria-label={label} className="panel divide-y empty:hidden">
        {data.results.map((row) => children(row))}
      </ul>
      {(data.previous ?? data.next) && (
        <div className="flex justify-end gap-1.5">
          <Button
            size="icon-sm"
            aria-label={t('previous')}
            disabled={!data.previous}
            onClick={() => onPage(page - 1)}
          >
            <ChevronLeft />
          </Button>
          <Button
            size="icon-sm"
            aria-label={t('next')}
            disabled={!data.next}
            onClick={() => onPage(page + 1)}
          >
            <ChevronRight />
          </Button>
        </div>
      )}
    </div>
  );
}
