import { Stethoscope } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { EmptyState } from '@/components/ui/empty-state';
import { Prose } from './prose';

export function NotExamined(): ReactNode {
  const t = useTranslations('doctor.empty');
  return (
    <EmptyState icon={<Stethoscope />} title={t('title')} description={<Prose text={t('description')} />} />
  );
}
