import { getTranslations } from 'next-intl/server';
import { cookies } from 'next/headers';
import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { recentExecutionsInput } from '@/components/executions/list-params';
import { checklistCookie } from '@/components/overview/checklist-cookie';
import { Overview } from '@/components/overview/overview';
import { parseAsPeriod } from '@/components/overview/period';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('overview.title');

export default async function OverviewPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  const { organization } = await requireViewer('tester');
  const hidesChecklist = (await cookies()).has(checklistCookie(organization.id));
  const period = parseAsPeriod.parseServerSide((await searchParams).period);
  const t = await getTranslations('overview');
  return (
    <Page title={t('title')}>
      <Prefetch
        load={(queries) => [
          queries.overview.get.queryOptions(),
          queries.overview.activity.queryOptions({ input: { period } }),
          queries.executions.list.queryOptions({ input: recentExecutionsInput() }),
        ]}
      >
        <Overview hidesChecklist={hidesChecklist} />
      </Prefetch>
    </Page>
  );
}
