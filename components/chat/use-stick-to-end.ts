import { useCallback, useEffect, useRef, useState, type RefObject } from 'react';

const NEAR_END_PX = 24;
const ROOM_ABOVE_PX = 56;

interface StickToEnd {
  scroller: RefObject<HTMLDivElement | null>;
  stuck: boolean;
  stick: () => void;
}

/**
 * Keeps a scroller at its end while its content grows, until the user scrolls up or unfolds something. It also
 * stops, once, at the top of anything marked `data-read-from-top`, so that a long form is not shown from its end.
 */
export function useStickToEnd(): StickToEnd {
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const [stuck, setStuck] = useState(true);

  const stick = useCallback(() => {
    following.current = true;
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
    setStuck(true);
  }, []);

  useEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild) return undefined;
    let lastTop = element.scrollTop;

    const measure = (): void => {
      const atEnd = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END_PX;
      if (atEnd || element.scrollTop < lastTop) following.current = atEnd;
      lastTop = element.scrollTop;
      setStuck(following.current);
    };
    const onClick = ({ target }: Event): void => {
      if (target instanceof Element && target.closest('[aria-expanded=false]')) following.current = false;
    };
    let stoppedAt: Element | undefined;
    const follow = (): void => {
      stick();
      const form = element.querySelector('[data-read-from-top]');
      if (!form || form === stoppedAt) return;
      const top = form.getBoundingClientRect().top - element.getBoundingClientRect().top;
      if (top >= 0) return;
      stoppedAt = form;
      element.scrollBy(0, top - ROOM_ABOVE_PX);
      following.current = false;
    };
    const resizes = new ResizeObserver(() => (following.current ? follow() : measure()));
    resizes.observe(element);
    resizes.observe(element.firstElementChild);
    element.addEventListener('scroll', measure);
    element.addEventListener('click', onClick);
    return () => {
      resizes.disconnect();
      element.removeEventListener('scroll', measure);
      element.removeEventListener('click', onClick);
    };
  }, [stick]);

  return { scroller, stuck, stick };
}
