import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';

export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger';

const FILLS: Record<Tone, string> = {
  neutral: 'bg-muted text-muted-foreground',
  accent: 'bg-accent-soft text-accent-text',
  success: 'bg-success-soft text-success',
  warning: 'bg-warning-soft text-warning',
  danger: 'bg-danger-soft text-danger',
};

const DOTS: Record<Tone, string> = {
  neutral: 'bg-control',
  accent: 'bg-accent',
  success: 'bg-emerald-500',
  warning: 'bg-amber-500',
  danger: 'bg-red-500',
};

type TonedProps = ComponentProps<'span'> & { tone?: Tone };

export function Badge({ tone = 'neutral', className, ...props }: TonedProps): ReactNode {
  return (
    <span
      className={cn(
        'inline-flex h-5 shrink-0 items-center gap-1 rounded px-1.5 text-xs font-medium whitespace-nowrap [&_svg]:size-3',
        FILLS[tone],
        className,
      )}
      {...props}
    />
  );
}

/** A coloured dot before its label. The label carries the meaning; the colour only repeats it. */
export function StatusDot({ tone = 'neutral', className, children, ...props }: TonedProps): ReactNode {
  return (
    <span className={cn('inline-flex items-center gap-2 whitespace-nowrap', className)} {...props}>
      <span aria-hidden className={cn('size-2 shrink-0 rounded-full', DOTS[tone])} />
      {children}
    </span>
  );
}
