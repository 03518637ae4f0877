import { useEffect, useEffectEvent } from 'react';

interface Handlers {
  save: () => void;
  /** Called in place of following a link to another page. */
  askToLeave: (href: string) => void;
}

/** While there are changes, Ctrl-S saves them, and neither a link nor a reload loses them unasked. */
export function useUnsaved(isUnsaved: boolean, { save, askToLeave }: Handlers): void {
  const saveOnShortcut = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== 's' || !(event.metaKey || event.ctrlKey)) return;
    event.preventDefault();
    save();
  });

  const holdLink = useEffectEvent((event: MouseEvent) => {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    const opensElsewhere = event.metaKey || event.ctrlKey || event.shiftKey;
    if (!link || opensElsewhere || link.pathname === location.pathname) return;
    event.preventDefault();
    askToLeave(link.href);
  });

  useEffect(() => {
    if (!isUnsaved) return undefined;
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener('keydown', (event) => saveOnShortcut(event), { signal });
    addEventListener('click', (event) => holdLink(event), { signal, capture: true });
    addEventListener('beforeunload', (event) => event.preventDefault(), { signal });
    return () => listening.abort();
  }, [isUnsaved]);
}
