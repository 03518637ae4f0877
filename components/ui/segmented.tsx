'use client';

import { RadioGroup } from 'radix-ui';
import type { ReactNode } from 'react';
import { cn } from './cn';
import { useFieldControl } from './field';

interface SegmentedProps<Value extends string> {
  value: Value;
  onValueChange: (value: Value) => void;
  options: readonly { value: Value; label: ReactNode }[];
  'aria-label'?: string;
  disabled?: boolean;
  className?: string;
}

/** A radio group for a few short choices. */
export function Segmented<Value extends string>({
  options,
  onValueChange,
  className,
  ...props
}: SegmentedProps<Value>): ReactNode {
  return (
    <RadioGroup.Root
      {...useFieldControl()}
      onValueChange={(value) => onValueChange(value as Value)}
      className={cn('flex w-fit max-w-full flex-wrap gap-0.5 rounded-md bg-muted p-0.5', className)}
      {...props}
    >
      {options.map((option) => (
        <RadioGroup.Item
          key={option.value}
          value={option.value}
          className="flex h-7 items-center gap-1.5 rounded-[5px] px-2.5 font-medium text-muted-foreground hover:text-foreground disabled:opacity-60 aria-checked:bg-surface aria-checked:text-foreground aria-checked:shadow-xs dark:aria-checked:bg-border-strong"
        >
          {option.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
