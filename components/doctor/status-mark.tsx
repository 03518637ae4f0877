import { CircleCheck, CircleMinus, CircleX, TriangleAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { CheckResult } from '@/lib/doctor/schemas';

const MARKS = {
  passed: <CircleCheck className="text-success" />,
  skipped: <CircleMinus className="text-muted-foreground" />,
  warning: <TriangleAlert className="text-warning" />,
  failure: <CircleX className="text-danger" />,
};

export function StatusMark({ status }: { status: CheckResult['status'] }): ReactNode {
  const t = useTranslations('doctor.statuses');
  return (
    <span className="relative mt-0.5 shrink-0">
      {MARKS[status]}
      <span className="sr-only">{t(status)}</span>
    </span>
  );
}
