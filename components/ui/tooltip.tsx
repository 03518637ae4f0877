'use client';

import { Tooltip as Primitive } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { useLandmark } from './use-landmark';

export function Tooltip({ content, children }: { content: ReactNode; children: ReactElement }): ReactNode {
  const [landmark, triggerRef] = useLandmark();
  return (
    <Primitive.Provider delayDuration={300}>
      <Primitive.Root>
        <Primitive.Trigger asChild ref={triggerRef}>
          {children}
        </Primitive.Trigger>
        <Primitive.Portal container={landmark}>
          <Primitive.Content
            sideOffset={6}
            collisionPadding={8}
            className="z-50 max-w-72 rounded-md bg-foreground px-2 py-1 text-xs wrap-anywhere text-background"
          >
            {content}
          </Primitive.Content>
        </Primitive.Portal>
      </Primitive.Root>
    </Primitive.Provider>
  );
}
