// The source of /js/embed.min.js. It runs on other people's pages, so it imports no library.
import { cleanToken, type Options } from './options';
import { mount, type Widget } from './widget';

const script = document.currentScript as HTMLScriptElement | null;
let lifetime = new AbortController();
let widget: Widget | undefined;

const api = {
  /** Replaces the widget that is on the page, if there is one. */
  init(options: Options): void {
    if (!options?.webChatId?.trim()) throw new Error("Patchbay: give webChatId, which is the inbox's id.");
    api.destroy();
    lifetime = new AbortController();
    widget = mount(options, options.baseUrl?.trim() || (script?.src ?? ''), lifetime.signal);
  },
  open: () => widget?.setOpen(true),
  close: () => widget?.setOpen(false),
  setToken(token: string | null): void {
    const next = cleanToken(token);
    if (next) widget?.setToken(next);
    else widget?.signOut();
  },
  signOut: () => widget?.signOut(),
  destroy(): void {
    lifetime.abort();
    widget = undefined;
  },
};

const page = window as { Patchbay?: typeof api };
// A site that swaps its pages in place may run the tag again.
page.Patchbay?.destroy?.();
page.Patchbay = api;
if (script?.dataset['webChatId'] !== undefined) api.init(script.dataset as Partial<Options> as Options);
