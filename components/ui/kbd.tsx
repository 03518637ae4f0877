import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';

export function Kbd({ className, ...props }: ComponentProps<'kbd'>): ReactNode {
  return (
    <kbd
      className={cn(
        'inline-flex h-5 min-w-5 items-center justify-center rounded border bg-surface px-1 font-sans text-xs text-muted-foreground',
        className,
      )}
      {...props}
    />
  );
}
