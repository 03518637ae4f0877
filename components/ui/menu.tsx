'use client';

import { Check } from 'lucide-react';
import { DropdownMenu as Primitive } from 'radix-ui';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { cn } from './cn';
import { useLandmark } from './use-landmark';

const ITEM =
  'flex min-h-8 cursor-pointer items-center gap-2 rounded-md px-2 outline-none select-none data-disabled:opacity-50 data-highlighted:bg-muted';

export function Menu({
  trigger,
  className,
  ...props
}: ComponentProps<typeof Primitive.Content> & { trigger: ReactElement }): ReactNode {
  const [landmark, triggerRef] = useLandmark();
  return (
    <Primitive.Root modal={false}>
      <Primitive.Trigger asChild ref={triggerRef}>
        {trigger}
      </Primitive.Trigger>
      <Primitive.Portal container={landmark}>
        <Primitive.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          className={cn(
            'z-50 max-h-(--radix-dropdown-menu-content-available-height) max-w-80 min-w-44 data-[state=open]:animate-pop overflow-y-auto rounded-lg border bg-surface p-1 shadow-lg outline-none',
            className,
          )}
          {...props}
        />
      </Primitive.Portal>
    </Primitive.Root>
  );
}

export function MenuItem({
  danger,
  className,
  ...props
}: ComponentProps<typeof Primitive.Item> & { danger?: boolean }): ReactNode {
  return (
    <Primitive.Item
      className={cn(ITEM, danger ? 'text-danger' : '[&>svg]:text-muted-foreground', className)}
      {...props}
    />
  );
}

export function MenuSeparator(): ReactNode {
  return <Primitive.Separator className="-mx-1 my-1 border-t" />;
}

interface MenuChoicesProps {
  label: string;
  value: string | undefined;
  onValueChange: (value: string) => void;
  options: readonly { value: string; label: string; icon?: ReactNode; lang?: string }[];
}

export function MenuChoices({ label, options, ...props }: MenuChoicesProps): ReactNode {
  return (
    <Primitive.RadioGroup aria-label={label} {...props}>
      <Primitive.Label className="px-2 py-1 text-xs text-muted-foreground">{label}</Primitive.Label>
      {options.map((option) => (
        <Primitive.RadioItem
          key={option.value}
          value={option.value}
          className={cn(ITEM, '[&>svg]:text-muted-foreground')}
        >
          {option.icon}
          <span lang={option.lang} className="flex-1 truncate">
            {option.label}
          </span>
          <Primitive.ItemIndicator>
            <Check />
          </Primitive.ItemIndicator>
        </Primitive.RadioItem>
      ))}
    </Primitive.RadioGroup>
  );
}
