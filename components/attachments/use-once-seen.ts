import { useCallback, useState, type RefCallback } from 'react';

/** Whether the element with this ref has been in view, so that a long conversation loads only what is read. */
export function useOnceSeen(): [isSeen: boolean, watch: RefCallback<Element>] {
  const [isSeen, setSeen] = useState(false);
  const watch = useCallback((element: Element) => {
    const observer = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) setSeen(true);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [isSeen, watch];
}
