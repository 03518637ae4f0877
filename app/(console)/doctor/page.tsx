import type { ReactNode } from 'react';
import { Doctor } from '@/components/doctor/doctor';
import { titled } from '@/lib/console/metadata';
import { requireViewer } from '@/lib/console/server';

export const generateMetadata = titled('doctor.title');

export default async function DoctorPage(): Promise<ReactNode> {
  await requireViewer('tester');
  return <Doctor />;
}
