'use client';

import NextLink from 'next/link';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { useAnnouncePage } from './page-progress';

/** Loads the whole page as soon as the pointer or the focus reaches it, so the click finds it ready. */
export function Link({ onPointerEnter, onFocus, ...props }: ComponentProps<typeof NextLink>): ReactNode {
  const [wanted, setWanted] = useState(false);
  const announce = useAnnouncePage();
  return (
    <NextLink
      prefetch={wanted}
      onNavigate={announce}
      onPointerEnter={(event) => {
        setWanted(true);
        onPointerEnter?.(event);
      }}
      onFocus={(event) => {
        setWanted(true);
        onFocus?.(event);
      }}
      {...props}
    />
  );
}
