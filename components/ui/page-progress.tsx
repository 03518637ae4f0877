'use client';

import { createContext, startTransition, use, useCallback, useOptimistic, type ReactNode } from 'react';

const Announce = createContext(() => {});

/** Call what it answers in the same event as a navigation. */
export function useAnnouncePage(): () => void {
  return use(Announce);
}

/** A bar along the top of the window, while a page keeps its reader waiting. */
export function PageProgress({ children }: { children: ReactNode }): ReactNode {
  // React ends this together with the navigation's own transition.
  const [isWaiting, setWaiting] = useOptimistic(false);
  const announce = useCallback(() => startTransition(() => setWaiting(true)), [setWaiting]);
  return (
    <Announce value={announce}>
      {children}
      {isWaiting && (
        <div
          aria-hidden
          data-page-progress
          className="fixed inset-x-0 top-0 z-50 h-0.5 origin-left animate-progress bg-accent"
        />
      )}
    </Announce>
  );
}
