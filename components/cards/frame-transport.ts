import {
  isJSONRPCNotification,
  isJSONRPCRequest,
  isJSONRPCResponse,
  type JSONRPCMessage,
  type Transport,
} from '@modelcontextprotocol/client';
import type { FromWrapper, ToWrapper } from './sandbox/wrapper-page';
import type { Timeline } from './timeline/timeline';
import type { Wire } from './timeline/types';

interface Listeners {
  onReady: () => void;
  /** The inner frame has finished loading a document: the card, or whatever replaced it. */
  onLoaded: () => void;
  onFocusTaken: () => void;
  timeline: Timeline | null;
}

function isJsonRpc(message: unknown): message is JSONRPCMessage {
  return isJSONRPCRequest(message) || isJSONRPCNotification(message) || isJSONRPCResponse(message);
}

/** Carries JSON-RPC between the host and one card, through its wrapper page. */
export class FrameTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: () => void;
  /** Whether the message being handled followed a click or key in the card. Read it before any `await`. */
  userGesture = false;

  constructor(
    private readonly frame: HTMLIFrameElement,
    private readonly sandboxPath: string,
    private readonly listeners: Listeners,
  ) {}

  private readonly receive = ({ source, data }: MessageEvent<FromWrapper>): void => {
    if (!source || source !== this.frame.contentWindow) return;
    if (data.type === 'ready') this.listeners.onReady();
    else if (data.type === 'loaded') this.listeners.onLoaded();
    else if (data.type === 'focus-taken') this.listeners.onFocusTaken();
    else if (isJsonRpc(data.message)) {
      this.userGesture = data.userGesture;
      this.listeners.timeline?.fromCard(data.message as Wire, data.userGesture);
      this.onmessage?.(data.message);
    } else this.listeners.timeline?.ignored(data.message);
  };

  post(data: ToWrapper): void {
    // A sandboxed page has no origin to name.
    this.frame.contentWindow?.postMessage(data, '*');
  }

  async start(): Promise<void> {
    window.addEventListener('message', this.receive);
    this.frame.src = this.sandboxPath;
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.listeners.timeline?.toCard(message as Wire);
    this.post({ type: 'message', message });
  }

  async close(): Promise<void> {
    window.removeEventListener('message', this.receive);
    this.onclose?.();
  }
}
