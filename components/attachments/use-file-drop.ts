import { useEffect, useEffectEvent, useState } from 'react';

/** Takes files that are dropped anywhere on the page. Answers whether some are being dragged over it. */
export function useFileDrop(onFiles: (files: File[]) => void): boolean {
  // Each element that the pointer crosses reports entering before the last one reports leaving.
  const [depth, setDepth] = useState(0);
  const take = useEffectEvent(onFiles);
  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: `drag${'enter' | 'over' | 'leave'}` | 'drop',
      handle?: (data: DataTransfer) => void,
    ): void =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          // Otherwise the browser would leave the chat to open the file.
          event.preventDefault();
          handle?.(event.dataTransfer);
        },
        { signal: listening.signal },
      );
    on('dragenter', () => setDepth((entered) => entered + 1));
    on('dragover');
    on('dragleave', () => setDepth((entered) => Math.max(0, entered - 1)));
    on('drop', ({ files }) => {
      setDepth(0);
      take([...files]);
    });
    return () => listening.abort();
  }, []);
  return depth > 0;
}
