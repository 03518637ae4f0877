import { SIGNALS } from './signals';

/** The part of the injected script that reports what goes wrong in a card. It needs `signal` around it. */
export const WATCH_SCRIPT = `
  addEventListener('securitypolicyviolation', ({ blockedURI, effectiveDirective }) => {
    signal('${SIGNALS.blocked}', { url: blockedURI, directive: effectiveDirective });
  }, true);

  // A ResizeObserver's harmless complaint about a loop comes without an error.
  addEventListener('error', ({ error, message }) => error && signal('${SIGNALS.error}', { message }));
  addEventListener('unhandledrejection', ({ reason }) => signal('${SIGNALS.error}', { message: String(reason) }));

  function draws(element) {
    if (!element.checkVisibility() || !element.getBoundingClientRect().height) return false;
    if (element.shadowRoot || element.localName.includes('-')) return true;
    if (element.matches('svg, canvas, video, audio, input, select, textarea, button, progress, meter')) return true;
    const { backgroundColor, backgroundImage, borderTopWidth } = getComputedStyle(element);
    return element.naturalWidth > 0 || backgroundColor !== 'rgba(0, 0, 0, 0)' || backgroundImage !== 'none' || borderTopWidth !== '0px';
  }
  const isBlank = () => !document.body?.innerText.trim() && ![...document.querySelectorAll('body *')].some(draws);

  // Time counts only while the card is on screen, since elsewhere the browser gives it no frames to draw in.
  const nextLook = () => new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), 500));
  addEventListener('DOMContentLoaded', async () => {
    for (let looks = 6; looks > 0; looks--) await nextLook();
    signal('${SIGNALS.settled}', { isBlank: isBlank() });
    if (!isBlank()) return;
    while (isBlank()) await nextLook();
    signal('${SIGNALS.settled}', { isBlank: false });
  }, { once: true });
`;
