import type { ReactNode } from 'react';
import { AddTool } from '@/components/tools/add/add-tool';
import { titled } from '@/lib/console/metadata';
import { requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('tools.add.title');

export default async function AddToolPage(): Promise<ReactNode> {
  await requireViewer('admin');
  return <AddTool />;
}
