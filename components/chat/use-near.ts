import { startTransition, useEffect, useState, type RefObject } from 'react';

interface Reach {
  /** How far above and below what is visible. */
  margin: string;
  /** How long it must stay there, so that whatever only flies past costs nothing. */
  dwellMs: number;
}

/** Turns true once the element has come near the visible part of the transcript, and stays so. */
export function useNear(
  ref: RefObject<HTMLElement | null>,
  isNearAtOnce: boolean,
  { margin, dwellMs }: Reach,
): boolean {
  const [isNear, setNear] = useState(isNearAtOnce);
  useEffect(() => {
    if (isNear || !ref.current) return undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const observer = new IntersectionObserver(
      (entries) => {
        clearTimeout(timer);
        if (entries.at(-1)?.isIntersecting)
          timer = setTimeout(() => startTransition(() => setNear(true)), dwellMs);
      },
      // A margin around the window would not reach past the edge of the scroller.
      { root: ref.current.closest('[data-scroller]'), rootMargin: `${margin} 0px` },
    );
    observer.observe(ref.current);
    return () => {
      clearTimeout(timer);
      observer.disconnect();
    };
  }, [ref, isNear, margin, dwellMs]);
  return isNear;
}
