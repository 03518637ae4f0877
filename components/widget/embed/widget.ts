import { DEFAULT_COLOR } from '../colors';
import type { Launcher, ToHost, ToWidget } from '../protocol';
import { cleanToken, complain, hexOf, tokenSourceOf, type Options } from './options';
import { createStore } from './store';
import { PHONE } from './styles';
import { createView, type View } from './view';

export interface Widget {
  setOpen: (isOpen: boolean) => void;
  setToken: (token: string | null) => void;
  signOut: () => void;
}

async function loadLauncher(pageUrl: string, locale: string, signal: AbortSignal): Promise<Launcher> {
  const query = new URLSearchParams({ origin: location.origin, locale });
  const response = await fetch(`${pageUrl}/launcher?${query}`, { credentials: 'omit', signal });
  const body = (await response.json()) as Launcher & { message: string };
  if (!response.ok) throw new Error(body.message);
  if (!document.body) await new Promise((ready) => addEventListener('DOMContentLoaded', ready));
  signal.throwIfAborted();
  return body;
}

/** One widget on the host page, until `signal` ends it. Its frame loads only when somebody reaches for it. */
export function mount(options: Options, baseUrl: string, signal: AbortSignal): Widget {
  const { origin } = new URL(baseUrl, location.href);
  const pageUrl = `${origin}/widget/${encodeURIComponent(options.webChatId.trim())}`;
  const locale = [options.locale, document.documentElement.lang].filter(Boolean).join();
  const store = createStore(options.webChatId.trim());
  const getToken = tokenSourceOf(options);
  const primaryColor = hexOf(options.primaryColor);
  const prefersDark = matchMedia('(prefers-color-scheme: dark)');
  const phone = matchMedia(PHONE);
  // On a phone the panel would cover the page that the user has just asked for.
  const look = { isOpen: !!store.read().isOpen && !phone.matches, isFullscreen: false, hasUnread: false };
  let token = cleanToken(options.token);
  let isTokenMissing = false;
  let asking: object | undefined;
  let view: View | undefined;
  let frame: HTMLIFrameElement | undefined;
  let isReady = false;
  let wantsFocus = false;

  function update(change?: Partial<typeof look>): void {
    const { isOpen } = Object.assign(look, change);
    const isDark = options.theme === 'dark' || (options.theme !== 'light' && prefersDark.matches);
    if (!view) return;
    view.draw({ ...look, isDark, isReady });
    if (isOpen) load();
    if (!isReady || asking) return;
    if (isOpen && wantsFocus) frame?.focus();
    wantsFocus = false;
    const { visitorToken, place } = store.read();
    const state = { token, isTokenMissing, isOpen, primaryColor, memory: { visitorToken, place } };
    const message: ToWidget = { type: 'patchbay:state', theme: isDark ? 'dark' : 'light', ...state };
    frame?.contentWindow?.postMessage(message, origin);
  }

  function load(): void {
    if (frame || !view) return;
    frame = document.createElement('iframe');
    frame.title = view.panel.getAttribute('aria-label') ?? '';
    frame.allow = 'clipboard-write';
    frame.referrerPolicy = 'origin';
    frame.src = `${pageUrl}?${new URLSearchParams({ locale })}`;
    view.panel.append(frame);
    if (!token && getToken) void renew();
  }

  function setToken(next: string | null, isMissing = false): void {
    [token, isTokenMissing, asking] = [next, isMissing, undefined];
    update();
  }

  async function renew(reason?: string): Promise<void> {
    if (asking) return;
    const question = (asking = {});
    try {
      if (!getToken)
        throw new Error(`${reason} To renew tokens, give tokenUrl or getToken, or call setToken.`);
      const next = cleanToken(await getToken());
      if (next && next === token) throw new Error(`${reason} The same token came again.`);
      // A sign-out or another token in the meantime wins.
      if (asking === question) setToken(next);
    } catch (error) {
      complain(error);
      if (asking === question) setToken(token, true);
    }
  }

  function setOpen(isOpen: boolean): void {
    const hadFocus = document.activeElement?.shadowRoot?.contains(frame ?? null);
    store.write({ isOpen: isOpen || undefined });
    wantsFocus = isOpen;
    // The user may have signed in since, without a page load.
    if (isOpen && isReady && !token && getToken) void renew();
    update({ isOpen, hasUnread: false });
    if (!isOpen && hadFocus) view?.button.focus();
  }

  function receive({ origin: from, source, data }: MessageEvent<ToHost | null>): void {
    if (from !== origin || !frame || source !== frame.contentWindow) return;
    if (data?.type === 'patchbay:close') setOpen(false);
    if (data?.type === 'patchbay:replied') update({ hasUnread: !look.isOpen });
    if (data?.type === 'patchbay:fullscreen') update({ isFullscreen: data.isActive });
    if (data?.type === 'patchbay:remember') store.write(data.memory);
    if (data?.type === 'patchbay:renew') void renew(data.reason);
    if (data?.type === 'patchbay:ready') {
      isReady = true;
      update({ isFullscreen: false });
    }
  }

  function show(launcher: Launcher): void {
    view = createView(launcher, primaryColor ?? launcher.primaryColor ?? DEFAULT_COLOR, signal);
    view.button.addEventListener('click', () => setOpen(!look.isOpen));
    view.button.addEventListener('pointerenter', load);
    view.button.addEventListener('keydown', ({ key }) => key === 'Escape' && setOpen(false));
    // Esc, or the back gesture on Android.
    view.panel.addEventListener('cancel', () => setOpen(false));
    addEventListener('message', receive, { signal });
    for (const query of [prefersDark, phone]) query.addEventListener('change', () => update(), { signal });
    update();
  }
  loadLauncher(pageUrl, locale, signal).then(show, (error: unknown) => signal.aborted || complain(error));

  function forget(): void {
    // The frame goes, and with it every message and draft that it held.
    frame?.remove();
    [frame, isReady, token, isTokenMissing, asking] = [undefined, false, null, false, undefined];
    store.write({ visitorToken: undefined, place: undefined, isOpen: undefined });
    update({ isOpen: false, isFullscreen: false, hasUnread: false });
  }
  const otherTabs = new BroadcastChannel(`patchbay:sign-out:${pageUrl}`);
  otherTabs.addEventListener('message', forget);
  signal.addEventListener('abort', () => otherTabs.close());

  return {
    setOpen,
    setToken,
    signOut() {
      forget();
      otherTabs.postMessage(null);
    },
  };
}
