import { useTranslations } from 'next-intl';
import type { ComponentProps, ReactNode } from 'react';
import { Skeleton } from '@/components/ui/skeleton';
import { LoadFailure } from './load-failure';
import { Page } from './page';

/** A query that has no data to show. */
export interface Unanswered {
  isError: boolean;
  error: unknown;
  refetch: () => unknown;
}

const LINES = ['w-2/5', 'w-3/5', 'w-1/2'];

/** The outline of what is being read, or why it could not be. */
export function Pending({ query, className }: { query: Unanswered; className?: string }): ReactNode {
  const t = useTranslations('common');
  return (
    <div className={className}>
      {query.isError ? (
        <LoadFailure query={query} />
      ) : (
        <div aria-busy className="flex flex-col gap-7 p-5">
          <span className="sr-only">{t('loading')}</span>
          {LINES.map((width) => (
            <div key={width} className="flex flex-col gap-2.5">
              <Skeleton className="h-3 w-24" />
              <Skeleton className={width} />
            </div>
          ))}
        </div>
      )}
    </div>
  );
}

/** For a page that is named after the row that it awaits. */
export function PendingPage({
  query,
  back,
}: {
  query: Unanswered;
  back: NonNullable<ComponentProps<typeof Page>['back']>;
}): ReactNode {
  return (
    <Page title={back.label} back={back}>
      <Pending query={query} className="panel" />
    </Page>
  );
}
