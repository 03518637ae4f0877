import { useEffect, type RefObject } from 'react';

/**
 * Holds the message in view still while those above it are formatted or get their cards. Most browsers do that
 * themselves, as `overflow-anchor`. This is for those that do not, such as Safari.
 */
export function useScrollAnchor(ref: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const scroller = ref.current;
    const list = scroller?.firstElementChild;
    if (!scroller || !list || getComputedStyle(scroller).overflowAnchor === 'auto') return undefined;
    let anchor: HTMLElement | undefined;
    let anchorTop = 0;
    let scrolledTo = 0;

    const settle = (): void => {
      // After a jump, the anchor is no longer what is being read.
      const isInView = Math.abs(scroller.scrollTop - scrolledTo) < scroller.clientHeight;
      const drift = isInView && anchor?.isConnected ? anchor.offsetTop - anchorTop : 0;
      // At the end, the browser has already moved by what was lost above.
      const isAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 1;
      if (drift !== 0 && !isAtEnd) scroller.scrollBy(0, drift);
      scrolledTo = scroller.scrollTop;
      anchor = ([...list.children] as HTMLElement[]).find(
        (each) => each.offsetTop + each.offsetHeight > scrolledTo,
      );
      anchorTop = anchor?.offsetTop ?? 0;
    };
    const resizes = new ResizeObserver(settle);
    resizes.observe(list);
    scroller.addEventListener('scroll', settle);
    return () => {
      resizes.disconnect();
      scroller.removeEventListener('scroll', settle);
    };
  }, [ref]);
}
