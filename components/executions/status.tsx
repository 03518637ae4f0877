import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { StatusDot, type Tone } from '@/components/ui/badge';
import type { Execution } from '@/lib/features/executions/schemas';

export const STATUS_TONES: Record<Execution['status'], Tone> = {
  ok: 'success',
  tool_error: 'warning',
  failed: 'danger',
  refused: 'neutral',
  unknown: 'warning',
  input_required: 'neutral',
};

export function ExecutionStatus({ status }: Pick<Execution, 'status'>): ReactNode {
  const t = useTranslations('executions.statuses');
  return <StatusDot tone={STATUS_TONES[status]}>{t(status)}</StatusDot>;
}
