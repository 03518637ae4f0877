import type { ReactNode } from 'react';
import { ApiReference } from '@/components/settings/api-reference/api-reference';
import type { OpenApiDocument } from '@/components/settings/api-reference/operations';
import { consoleHost } from '@/lib/api/console-host';
import { titled } from '@/lib/console/metadata';
import { requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('settings.reference.title');

export default async function ApiReferencePage(): Promise<ReactNode> {
  await requireViewer('tester');
  const host = consoleHost();
  const document = (await host.openApiDocument()) as OpenApiDocument;
  return <ApiReference document={document} baseUrl={`${host.publicUrl}/api/v1`} />;
}
