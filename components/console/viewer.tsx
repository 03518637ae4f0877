'use client';

import { createContext, use, useMemo, type ReactNode } from 'react';
import type { Role } from '@/lib/features/members/roles';
import type { Viewer } from '@/lib/features/members/schemas';

interface SignedIn extends Viewer {
  /** This member's role and those below it. */
  roles: Role[];
  can: (role: Role) => boolean;
}

const ViewerContext = createContext<SignedIn | null>(null);

export function ViewerProvider({
  viewer,
  roles,
  children,
}: {
  viewer: Viewer;
  roles: Role[];
  children: ReactNode;
}): ReactNode {
  const value = useMemo(
    () => ({ ...viewer, roles, can: (role: Role) => roles.includes(role) }),
    [viewer, roles],
  );
  return <ViewerContext value={value}>{children}</ViewerContext>;
}

export function useViewer(): SignedIn {
  const viewer = use(ViewerContext);
  if (!viewer) throw new Error('useViewer() works only on signed-in pages.');
  return viewer;
}
