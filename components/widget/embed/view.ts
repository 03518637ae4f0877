import { textOn } from '../colors';
import type { Launcher } from '../protocol';
import { PHONE, STYLES } from './styles';

const SVG = 'http://www.w3.org/2000/svg';
const BUBBLE = 'M21 11.5a8.5 8.5 0 0 1-12.4 7.6L3 21l1.9-5.6A8.5 8.5 0 1 1 21 11.5z';
const CHEVRON = 'm6 9.5 6 6 6-6';

export interface Look {
  isOpen: boolean;
  isFullscreen: boolean;
  isDark: boolean;
  /** The frame's page runs. */
  isReady: boolean;
  hasUnread: boolean;
}

export interface View {
  button: HTMLButtonElement;
  panel: HTMLDialogElement;
  draw: (look: Look) => void;
}

/**
 * The launcher and the panel, in a shadow root that the site's styles do not reach. It uses no markup string
 * and no style element, which a strict Content-Security-Policy would refuse. `signal` removes it.
 */
export function createView({ labels }: Launcher, color: string, signal: AbortSignal): View {
  const host = document.createElement('patchbay-chat');
  const root = host.attachShadow({ mode: 'open' });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`${STYLES}button,dialog{--color:${color};--text:${textOn(color)}}`);
  root.adoptedStyleSheets = [sheet];

  const button = root.appendChild(document.createElement('button'));
  const icon = button.appendChild(document.createElementNS(SVG, 'svg'));
  const path = icon.appendChild(document.createElementNS(SVG, 'path'));
  icon.setAttribute('viewBox', '0 0 24 24');
  icon.setAttribute('aria-hidden', 'true');
  button.setAttribute('aria-haspopup', 'dialog');
  const panel = root.appendChild(document.createElement('dialog'));
  panel.setAttribute('aria-label', labels.panel);
  document.body.append(host);

  const page = document.documentElement.style;
  let pageOverflow: string | undefined;
  function lockPage(isLocked: boolean): void {
    if (isLocked === (pageOverflow !== undefined)) return;
    const former = page.overflow;
    page.overflow = pageOverflow ?? 'hidden';
    pageOverflow = isLocked ? former : undefined;
  }
  // A phone's keyboard covers the layout viewport, and with it the composer.
  function fitAboveKeyboard(this: VisualViewport): void {
    const isZoomed = this.scale > 1.01;
    panel.style.setProperty('--top', isZoomed ? '' : `${this.offsetTop}px`);
    panel.style.setProperty('--height', isZoomed ? '' : `${this.height}px`);
  }
  for (const event of ['resize', 'scroll'])
    visualViewport?.addEventListener(event, fitAboveKeyboard, { signal });
  signal.addEventListener('abort', () => {
    lockPage(false);
    host.remove();
  });

  function draw({ isOpen, isFullscreen, isDark, isReady, hasUnread }: Look): void {
    // When it covers the page it is modal, so that neither Tab nor a screen reader wanders behind it.
    // Until the frame can offer its close button, the launcher has to stay within reach.
    const isModal = isOpen && isReady && (isFullscreen || matchMedia(PHONE).matches);
    if (panel.open && (!isOpen || isModal !== panel.matches(':modal'))) panel.close();
    if (isModal && !panel.open) panel.showModal();
    // Not `show()`, which would take the focus also when the panel only comes back with a page.
    else if (isOpen) panel.open = true;
    lockPage(isModal);
    panel.classList.toggle('dark', isDark);
    panel.setAttribute('aria-busy', String(!isReady));
    button.classList.toggle('unread', hasUnread);
    button.setAttribute('aria-expanded', String(isOpen));
    button.setAttribute('aria-label', labels[isOpen ? 'close' : hasUnread ? 'unread' : 'open']);
    path.setAttribute('d', isOpen ? CHEVRON : BUBBLE);
  }
  return { button, panel, draw };
}
