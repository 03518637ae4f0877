import type { SearchParams } from 'nuqs/server';
import type { ReactNode } from 'react';
import { Certificates } from '@/components/settings/operator/certificates';
import { operatorList } from '@/components/settings/operator/list-params';
import { titled } from '@/lib/console/metadata';
import { Prefetch, requireOperator } from '@/lib/console/server';

export const generateMetadata = titled('members.certificates.title');

export default async function CertificatesPage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>;
}): Promise<ReactNode> {
  await requireOperator();
  const { page, pageSize } = await operatorList.load(searchParams);
  return (
    <Prefetch
      load={(queries) => [queries.certificateExceptions.list.queryOptions({ input: { page, pageSize } })]}
    >
      <Certificates />
    </Prefetch>
  );
}
