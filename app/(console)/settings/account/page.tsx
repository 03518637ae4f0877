import type { ReactNode } from 'react';
import { AccountSettings } from '@/components/settings/account-settings';
import { titled } from '@/lib/console/metadata';
import { requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('settings.account.title');

export default async function AccountPage(): Promise<ReactNode> {
  await requireViewer();
  return <AccountSettings />;
}
