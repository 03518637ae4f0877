import { SIGNALS } from './signals';
import { WATCH_SCRIPT } from './watch-script';

// Conveniences only. The sandbox does not depend on this script, which a card could undo.
const INJECTED_SCRIPT = `(() => {
  const host = parent;
  const signal = (method, params = {}) => host.postMessage({ jsonrpc: '2.0', method, params }, '*');

  addEventListener('load', () => signal('${SIGNALS.loaded}'), { once: true });
  addEventListener('focus', () => signal('${SIGNALS.focused}'));

  // Chromium ends the whole process over a WebRTC connection that its allowlist forbids.
  delete window.RTCPeerConnection;
  delete window.webkitRTCPeerConnection;

  addEventListener('keydown', (event) => {
    if (event.key === 'Escape' && !event.isComposing) signal('${SIGNALS.escape}');
  }, true);

  ${WATCH_SCRIPT}
  // Other cards on the page can post to this one, and few cards check the sender.
  addEventListener('message', (event) => {
    const { source } = event;
    if (source !== host && source !== window && source?.parent !== window && event.isTrusted) {
      event.stopImmediatePropagation();
    }
  }, true);

  // Following a link, even one to "#part", would be a navigation, which ends the card.
  addEventListener('click', (event) => {
    const link = event.composedPath().find((node) => node.matches?.('a[href]'));
    const href = link?.getAttribute('href').trim();
    if (!link || event.defaultPrevented || /^javascript:/i.test(href)) return;
    event.preventDefault();
    if (href.startsWith('#')) location.hash = href;
    else signal('${SIGNALS.link}', { url: href });
  });

  for (const name of ['localStorage', 'sessionStorage']) {
    const items = Object.create(null);
    const methods = {
      getItem: (key) => items[key] ?? null,
      setItem: (key, value) => void (items[key] = String(value)),
      removeItem: (key) => void delete items[key],
      clear: () => Object.keys(items).forEach((key) => delete items[key]),
      key: (index) => Object.keys(items)[index] ?? null,
      get length() { return Object.keys(items).length; },
    };
    const value = new Proxy(items, {
      get: (_, key) => methods[key] ?? items[key],
      set: (_, key, item) => Reflect.set(items, key, String(item)),
    });
    Object.defineProperty(window, name, { value, configurable: true });
  }
  Object.defineProperty(document, 'cookie', { get: () => '', set() {}, configurable: true });
})();`;

/** Through `JSON.parse`, since in an object literal a key named `__proto__` would not be data. */
function asScriptValue(value: unknown): string {
  return `JSON.parse(${JSON.stringify(JSON.stringify(value)).replaceAll('<', '\\u003c')})`;
}

/**
 * The card's HTML with the host's script before all of it. The parser puts that script in the head and
 * merges the card's own `<html>` and `<head>` in, so the card's markup need not be searched or changed.
 */
export function cardDocument(html: string, result: unknown): string {
  const data = `window.__MCP_INITIAL_RENDER_DATA__ = ${asScriptValue(result)};`;
  return `<!doctype html><script>${data}${INJECTED_SCRIPT}</script>${html.trimStart()}`;
}
