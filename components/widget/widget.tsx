'use client';

import { useEffect, useState, useSyncExternalStore, type ReactNode } from 'react';
import { useHydrated } from '@/components/ui/use-hydrated';
import type { PublicInbox } from '@/lib/features/widget/public-inbox';
import { Closed } from './frame';
import { HostLink } from './host-link';
import { subjectOf } from './pass';
import { Session } from './session';
import { useLook } from './use-look';

/** The page inside the widget's frame. It shows nothing until an allowed site has said who is there. */
export function Widget({ inbox }: { inbox: PublicInbox }): ReactNode {
  const [host] = useState(() => new HostLink());
  const state = useSyncExternalStore(host.subscribe, host.getState, () => null);
  useEffect(() => host.listen(inbox.allowedOrigins), [host, inbox.allowedOrigins]);
  useLook(state?.theme, state?.primaryColor ?? inbox.primaryColor);
  useEffect(() => {
    function closeOnEscape({ key, defaultPrevented, isComposing }: KeyboardEvent): void {
      if (key === 'Escape' && !defaultPrevented && !isComposing) host.tell({ type: 'patchbay:close' });
    }
    addEventListener('keydown', closeOnEscape);
    return () => removeEventListener('keydown', closeOnEscape);
  }, [host]);

  if (useHydrated() && parent === window) {
    return (
      <main className="flex h-dvh">
        <Closed why="unframed" />
      </main>
    );
  }
  if (!state) return null;
  // Another person starts afresh: nothing of the former stays in memory or on the screen.
  const subject = subjectOf(state.token);
  return (
    <Session
      key={subject}
      subject={subject}
      inbox={{ ...inbox, ...state.preview }}
      host={host}
      state={state}
    />
  );
}
