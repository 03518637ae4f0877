import { useEffect, type RefObject } from 'react';

function everythingBeside(element: HTMLElement): HTMLElement[] {
  const parent = element.parentElement;
  if (!parent || element === document.body) return [];
  const siblings = [...parent.children].filter((child) => child instanceof HTMLElement);
  return [...siblings.filter((child) => child !== element && !child.inert), ...everythingBeside(parent)];
}

/** Makes an element modal where it stands. Moving it into a dialog would load its frame again. */
export function useFullscreen(box: RefObject<HTMLElement | null>, active: boolean, onExit: () => void): void {
  useEffect(() => {
    const element = box.current;
    if (!active || !element) return undefined;
    const covered = everythingBeside(element);
    for (const other of covered) other.inert = true;
    if (!element.contains(document.activeElement)) element.querySelector('button')?.focus();

    // A dialog above the card takes its own Esc first, and the widget around it, which listens on the window, last.
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.key !== 'Escape' || event.defaultPrevented) return;
      event.preventDefault();
      onExit();
    };
    document.addEventListener('keydown', onKeyDown);
    return () => {
      document.removeEventListener('keydown', onKeyDown);
      for (const other of covered) other.inert = false;
      // The exit button had the focus, and is gone.
      if (document.activeElement === document.body) element.focus({ preventScroll: true });
    };
  }, [box, active, onExit]);
}
