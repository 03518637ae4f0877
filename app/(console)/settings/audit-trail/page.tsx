import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { AuditTrail } from '@/components/settings/audit/audit-trail';
import { auditList } from '@/components/settings/audit/list-params';
import { unsorted } from '@/lib/console/list-params';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('members.audit.title');

export default async function AuditTrailPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  await requireViewer('admin');
  const input = unsorted(await auditList.load(searchParams));
  return (
    <Prefetch
      load={(queries) => [
        queries.auditEvents.list.queryOptions({ input }),
        queries.auditEvents.choices.queryOptions(),
      ]}
    >
      <AuditTrail />
    </Prefetch>
  );
}
