import { useEffect, useEffectEvent } from 'react';

/** While there are changes, Ctrl-S saves them. */
export function useSaveShortcut(isUnsaved: boolean, save: () => void): void {
  const saveOnShortcut = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== 's' || !(event.metaKey || event.ctrlKey)) return;
    event.preventDefault();
    save();
  });

  useEffect(() => {
    if (!isUnsaved) return undefined;
    const listening = new AbortController();
    addEventListener('keydown', (event) => saveOnShortcut(event), { signal: listening.signal });
    return () => listening.abort();
  }, [isUnsaved]);
}
