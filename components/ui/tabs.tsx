'use client';

import { Tabs as Primitive } from 'radix-ui';
import { useEffect, useRef, type ReactNode } from 'react';

interface TabsProps<Value extends string> {
  label: string;
  value: Value;
  onValueChange: (value: Value) => void;
  tabs: readonly { value: Value; label: ReactNode; content: ReactNode }[];
  /** Keeps hidden tabs mounted, so that what was typed in them survives a switch. */
  keepMounted?: true;
}

export function Tabs<Value extends string>({
  label,
  value,
  onValueChange,
  tabs,
  keepMounted,
}: TabsProps<Value>): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // On a phone the row scrolls. `scrollIntoView` would also move the page.
    const chosen = list.current?.querySelector('[aria-selected=true]')?.getBoundingClientRect();
    if (!chosen || !list.current) return;
    const row = list.current.getBoundingClientRect();
    list.current.scrollBy(Math.max(chosen.right - row.right, 0) + Math.min(chosen.left - row.left, 0), 0);
  }, [value]);
  return (
    <Primitive.Root value={value} onValueChange={(next) => onValueChange(next as Value)} className="min-w-0">
      <Primitive.List
        ref={list}
        aria-label={label}
        className="flex gap-3 overflow-x-auto sm:gap-5 shadow-[inset_0_-1px_var(--border)]"
      >
        {tabs.map((tab) => (
          <Primitive.Trigger
            key={tab.value}
            value={tab.value}
            className="flex h-9 items-center gap-1.5 border-b-2 border-transparent font-medium whitespace-nowrap text-muted-foreground -outline-offset-2 hover:text-foreground aria-selected:border-accent aria-selected:text-foreground"
          >
            {tab.label}
          </Primitive.Trigger>
        ))}
      </Primitive.List>
      {tabs.map((tab) => (
        <Primitive.Content
          key={tab.value}
          value={tab.value}
          forceMount={keepMounted}
          className="mt-5 outline-offset-4 data-[state=inactive]:hidden"
        >
          {tab.content}
        </Primitive.Content>
      ))}
    </Primitive.Root>
  );
}
