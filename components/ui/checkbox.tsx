'use client';

import { Check, Minus } from 'lucide-react';
import { Checkbox as Primitive } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';
import { useFieldControl } from './field';

export function Checkbox({ className, ...props }: ComponentProps<typeof Primitive.Root>): ReactNode {
  return (
    <Primitive.Root
      {...useFieldControl()}
      className={cn(
        'relative grid size-4 shrink-0 place-items-center rounded border border-accent bg-accent text-accent-foreground after:absolute after:-inset-1.5 disabled:opacity-50 data-[state=unchecked]:border-control data-[state=unchecked]:bg-surface',
        className,
      )}
      {...props}
    >
      <Primitive.Indicator className="*:size-3 *:stroke-3">
        {props.checked === 'indeterminate' ? <Minus /> : <Check />}
      </Primitive.Indicator>
    </Primitive.Root>
  );
}
