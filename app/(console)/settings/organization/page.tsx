import type { ReactNode } from 'react';
import { OrganizationSettings } from '@/components/settings/organization-settings';
import { titled } from '@/lib/console/metadata';
import { requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('settings.organization.title');

export default async function OrganizationPage(): Promise<ReactNode> {
  await requireViewer();
  return <OrganizationSettings />;
}
