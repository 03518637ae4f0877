const TAB_MS = 500;

/**
 * A script in a card can take the focus. What the user then types would go to the card, and count as a
 * gesture in it. Calls `check` whenever the focus enters the frame other than by Tab, and answers a
 * function that gives the focus back.
 */
export function guardFocus(frame: HTMLIFrameElement, check: () => void, signal: AbortSignal): () => void {
  let tabbedAt = -Infinity;
  let previous: EventTarget | null = null;
  const options = { signal, capture: true };

  window.addEventListener('keydown', (event) => event.key === 'Tab' && (tabbedAt = event.timeStamp), options);
  window.addEventListener('pointerdown', () => (previous = null), options);
  window.addEventListener('focusout', (event) => event.relatedTarget ?? (previous = event.target), options);
  window.addEventListener(
    'blur',
    (event) => {
      if (event.timeStamp - tabbedAt < TAB_MS) return;
      // Not every browser has moved `activeElement` by the time of the event.
      setTimeout(() => document.activeElement === frame && check());
    },
    { signal },
  );

  return () => {
    frame.blur();
    window.focus();
    if (previous instanceof HTMLElement) previous.focus({ preventScroll: true });
  };
}
