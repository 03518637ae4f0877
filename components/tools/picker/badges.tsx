import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import type { ServerTool } from '@/lib/features/tools/schemas';

const TONES = {
  new: 'accent',
  changed: 'warning',
  withheld: 'danger',
  skipped: 'warning',
  card: 'neutral',
  appOnly: 'neutral',
} as const;

export function marksOf(serverTool: ServerTool): (keyof typeof TONES)[] {
  const { isNew, changed, withheld, skippedReason, hasCard, visibility } = serverTool;
  return (
    [
      isNew && 'new',
      changed && 'changed',
      withheld && 'withheld',
      !!skippedReason && 'skipped',
      hasCard && 'card',
      visibility.join() === 'app' && 'appOnly',
    ] as const
  ).filter((mark) => !!mark);
}

export function Mark({ mark }: { mark: keyof typeof TONES }): ReactNode {
  const t = useTranslations('tools.marks');
  return (
    <Badge tone={TONES[mark]} title={t(`${mark}Hint`)}>
      {t(mark)}
    </Badge>
  );
}
