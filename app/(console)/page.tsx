import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { recentExecutionsInput } from '@/components/executions/list-params';
import { Overview } from '@/components/overview/overview';
import { summaryQuery } from '@/components/overview/summary';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('overview.title');

export default async function OverviewPage(): Promise<ReactNode> {
  await requireViewer('tester');
  const t = await getTranslations('overview');
  return (
    <Page title={t('title')}>
      <Prefetch
        load={(queries) => [
          summaryQuery(queries),
          queries.executions.list.queryOptions({ input: recentExecutionsInput() }),
        ]}
      >
        <Overview />
      </Prefetch>
    </Page>
  );
}
