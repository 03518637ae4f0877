import type { CallToolResult } from '@modelcontextprotocol/client';
import {
  AppBridge,
  type McpUiHostCapabilities,
  type McpUiHostContext,
} from '@modelcontextprotocol/ext-apps/app-bridge';
import { withIntegersAsText } from '@/lib/platform/exact-json';
import manifest from '@/package.json';
import { answerRequests } from './card-requests';
import { guardFocus } from './focus-guard';
import { FrameTransport } from './frame-transport';
import { openLink } from './links';
import { cardDocument } from './sandbox/card-document';
import { SIGNALS } from './sandbox/signals';
import { blockedOrigin } from './sandbox/violations';
import { Timeline } from './timeline/timeline';
import type { CardCall, CardHost, CardView } from './types';

const TEARDOWN_MS = 1000;
// Enough for a card with an `autofocus` field, too few to catch keystrokes by trying again.
const FOCUS_GRABS = 3;

const CAPABILITIES: McpUiHostCapabilities = {
  serverTools: {},
  serverResources: {},
  message: { text: {} },
  openLinks: {},
  downloadFile: {},
  logging: {},
  updateModelContext: { text: {}, structuredContent: {} },
};

/** What may change while a card runs. */
export interface CardState {
  call: CardCall;
  host: CardHost;
  context: McpUiHostContext;
}

export interface CardSession {
  update: (state: CardState) => void;
  close: () => void;
}

export interface CardSetup {
  parent: HTMLElement;
  sandboxPath: string;
  html: string;
  title: string;
  view: CardView;
}

/** Puts a card's frame into `parent`, and speaks to it until it is closed. */
export function startCard(
  { parent, sandboxPath, html, title, view }: CardSetup,
  initial: CardState,
): CardSession {
  let state = initial;
  let initialized = false;
  let strangeLoads = 0;
  let focusGrabs = 0;
  const closing = new AbortController();

  const frame = Object.assign(document.createElement('iframe'), { title, className: 'block size-full' });
  frame.sandbox.add('allow-scripts');

  const bridge = new AppBridge(null, { name: 'Patchbay', version: manifest.version }, CAPABILITIES, {
    hostContext: state.context,
  });
  const transport: FrameTransport = new FrameTransport(frame, sandboxPath, {
    onReady: () =>
      transport.post({
        type: 'load',
        title,
        html: cardDocument(html, withIntegersAsText(state.call.result)),
      }),
    timeline: state.host.showsTimeline ? new Timeline(html, view.showReport) : null,
    onLoaded: () => countLoad(1),
    onFocusTaken() {
      focus.giveBack();
      if (++focusGrabs <= FOCUS_GRABS) return;
      view.showEnded('took_focus');
      remove();
    },
  });
  const focus = guardFocus(frame, () => transport.post({ type: 'check-focus' }), closing.signal);

  function sendCall(): void {
    void bridge.sendToolInput({ arguments: withIntegersAsText(state.call.arguments) });
    void bridge.sendToolResult(withIntegersAsText(state.call.result) as CallToolResult);
  }

  /** The wrapper counts every load and the card its own. One too many is the page of a blocked navigation. */
  function countLoad(change: number): void {
    strangeLoads += change;
    view.showEnded(strangeLoads > 0 ? 'navigated' : null);
  }

  function remove(): void {
    closing.abort();
    frame.remove();
    void bridge.close();
  }

  answerRequests(bridge, {
    callId: () => state.call.id,
    host: () => state.host,
    userGesture: () => transport.userGesture,
    view,
  });
  bridge.addEventListener('sizechange', ({ height }) => view.reportHeight(height));
  bridge.addEventListener('initialized', () => {
    initialized = true;
    bridge.setHostContext(state.context);
    sendCall();
  });
  bridge.fallbackNotificationHandler = async ({ method, params = {} }) => {
    const origin = method === SIGNALS.blocked && blockedOrigin(params);
    if (origin) view.showBlocked(origin);
    if (method === SIGNALS.settled) view.showBlank(params.isBlank === true);
    if (method === SIGNALS.link && transport.userGesture) openLink(params.url);
    if (method === SIGNALS.escape) view.requestMode('inline', true);
    if (method === SIGNALS.focused) focus.look();
    if (method === SIGNALS.loaded) countLoad(-1);
  };

  void bridge.connect(transport);
  parent.append(frame);

  return {
    update(next) {
      if (closing.signal.aborted) return;
      const isLaterCall = next.call.id !== state.call.id;
      state = next;
      // The protocol lets the host say nothing before `initialized`.
      if (!initialized) return;
      bridge.setHostContext(state.context);
      if (isLaterCall) sendCall();
    },
    close() {
      if (closing.signal.aborted) return;
      if (!initialized) return remove();
      // The card may still save its state, but no longer speak for the user in a chat that has moved on.
      state = { ...state, host: { ...state.host, offerMessage() {} } };
      // React is about to drop `parent`. Only `moveBefore` keeps a frame alive long enough to hear of it.
      frame.style.display = 'none';
      if (frame.isConnected) document.body.moveBefore?.(frame, null);
      bridge.teardownResource({}, { timeout: TEARDOWN_MS }).then(remove, remove);
    },
  };
}
