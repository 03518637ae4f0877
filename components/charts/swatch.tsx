import type { ReactNode } from 'react';
import { colorOf, type Series } from './types';

export function Swatch(series: Pick<Series<never>, 'label' | 'color'>): ReactNode {
  return (
    <span className="flex items-center gap-1.5 whitespace-nowrap text-muted-foreground">
      <span aria-hidden className="size-2 rounded-xs" style={{ background: colorOf(series) }} />
      {series.label}
    </span>
  );
}
