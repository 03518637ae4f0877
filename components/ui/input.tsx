'use client';

import { ChevronDown, Search } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';
import { useFieldControl } from './field';

// Below 16 px, iOS zooms the page when a control takes the focus.
const CONTROL =
  'w-full min-w-0 rounded-md border border-border-strong bg-surface px-2.5 text-sm shadow-xs -outline-offset-1 placeholder:text-muted-foreground/80 disabled:bg-muted disabled:text-muted-foreground aria-invalid:border-danger aria-invalid:outline-danger pointer-coarse:text-lg';

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return (
    <input
      autoComplete="off"
      spellCheck={false}
      {...useFieldControl()}
      className={cn(CONTROL, 'h-8 text-ellipsis', className)}
      {...props}
    />
  );
}

/** Grows with its text, between `min-h-*` and `max-h-*`. */
export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  return (
    <textarea
      {...useFieldControl()}
      className={cn(CONTROL, 'field-sizing-content max-h-96 min-h-20 py-1.5', className)}
      {...props}
    />
  );
}

export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return (
    <div className={cn('relative min-w-0', className)}>
      <select
        {...useFieldControl()}
        className={cn(CONTROL, 'h-8 appearance-none truncate pr-8')}
        {...props}
      />
      <ChevronDown className="pointer-events-none absolute top-2 right-2 text-muted-foreground" />
    </div>
  );
}

export function SearchInput({
  label,
  className,
  ...props
}: ComponentProps<'input'> & { label: string }): ReactNode {
  return (
    <div className={cn('relative', className)}>
      <Search className="pointer-events-none absolute top-2 left-2.5 text-muted-foreground" />
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={200}
        className="pl-8"
        {...props}
      />
    </div>
  );
}
