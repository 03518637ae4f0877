import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { recentExecutionsInput } from '@/components/executions/list-params';
import { Overview } from '@/components/overview/overview';
import { summaryQuery } from '@/components/overview/summary';
import { Callout } from '@/components/ui/callout';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireViewer } from '@/lib/console/server';
import { roleCovers } from '@/lib/features/members/roles';

export const generateMetadata = titled('overview.title');

export default async function OverviewPage(): Promise<ReactNode> {
  const { role, organization } = await requireViewer();
  const t = await getTranslations('overview');
  return (
    <Page title={t('title')}>
      {roleCovers(role, 'tester') ? (
        <Prefetch
          load={(queries) => [
            summaryQuery(queries),
            queries.executions.list.queryOptions({ input: recentExecutionsInput() }),
          ]}
        >
          <Overview />
        </Prefetch>
      ) : (
        <Callout>{t('memberOnly', { organization: organization.name })}</Callout>
      )}
    </Page>
  );
}
