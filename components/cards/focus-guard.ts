const TAB_MS = 500;
const LOOK_MS = 250;

export interface FocusGuard {
  /** Notices at once what it would otherwise notice a moment later. */
  look: () => void;
  giveBack: () => void;
}

/**
 * A script in a card can take the focus. What the user then types would go to the card, and count as a
 * gesture in it. Calls `check` whenever the focus enters the frame other than by Tab.
 */
export function guardFocus(frame: HTMLIFrameElement, check: () => void, signal: AbortSignal): FocusGuard {
  let tabbedAt = -Infinity;
  let previous: EventTarget | null = null;
  let wasAway = !document.hasFocus();
  const options = { signal, capture: true };

  /** No event tells a framed page that the focus has gone from the site around it straight into a card. */
  function look(): void {
    const isInCard = document.activeElement === frame;
    if (wasAway && isInCard) {
      // What the user is typing is meant for that site, and not for the composer either.
      previous = null;
      check();
    }
    wasAway = !isInCard && !document.hasFocus();
  }
  if (window !== window.top) {
    const timer = setInterval(look, LOOK_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
  }

  window.addEventListener('keydown', (event) => event.key === 'Tab' && (tabbedAt = event.timeStamp), options);
  window.addEventListener('pointerdown', () => (previous = null), options);
  window.addEventListener('focusout', (event) => event.relatedTarget ?? (previous = event.target), options);
  window.addEventListener('focus', () => (wasAway = false), { signal });
  window.addEventListener(
    'blur',
    (event) => {
      const isByTab = event.timeStamp - tabbedAt < TAB_MS;
      // Not every browser has moved `activeElement` by the time of the event.
      setTimeout(() => (document.activeElement === frame ? isByTab || check() : look()));
    },
    { signal },
  );

  return {
    look,
    giveBack() {
      frame.blur();
      window.focus();
      if (previous instanceof HTMLElement) previous.focus({ preventScroll: true });
    },
  };
}
