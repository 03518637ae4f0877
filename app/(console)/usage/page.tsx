import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { loadUsageParams, rangeIn, sharesInput, usageList } from '@/components/usage/params';
import { Usage } from '@/components/usage/usage';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('usage.title');

export default async function UsagePage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  await requireViewer('tester');
  const params = await loadUsageParams(searchParams);
  const list = await usageList.load(searchParams);
  const range = rangeIn(params);
  return (
    <Prefetch
      load={(queries) => [
        queries.usage.get.queryOptions({ input: range }),
        queries.credits.get.queryOptions(),
        queries.credits.outlook.queryOptions(),
        params.tab === 'ledger'
          ? queries.credits.ledger.queryOptions({ input: { page: list.page, pageSize: list.pageSize } })
          : queries.usage[params.tab].queryOptions({ input: sharesInput(params.tab, list, range) }),
      ]}
    >
      <Usage />
    </Prefetch>
  );
}
