import { Popover } from 'radix-ui';
import type { ReactNode } from 'react';
import { cn } from './cn';

interface PopoverPanelProps {
  label: string;
  align?: 'start' | 'end';
  /** Where it is put in the document. By default that is the end of the body. */
  container?: Element;
  className?: string;
  children: ReactNode;
}

/** What a `Popover.Trigger` opens. */
export function PopoverPanel({
  label,
  align = 'start',
  container,
  className,
  children,
}: PopoverPanelProps): ReactNode {
  return (
    <Popover.Portal container={container}>
      <Popover.Content
        aria-label={label}
        align={align}
        sideOffset={6}
        collisionPadding={8}
        className={cn(
          // Only while open: Radix keeps a closed panel on the page for as long as it expects an animation to end.
          'z-50 w-80 data-[state=open]:animate-pop overflow-hidden rounded-lg border bg-surface shadow-lg outline-none',
          className,
        )}
      >
        {children}
      </Popover.Content>
    </Popover.Portal>
  );
}
