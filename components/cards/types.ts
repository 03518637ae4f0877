import type { CardSandbox } from '@/lib/chat/card-schemas';
import type { CallPart, Card } from '@/lib/chat/schemas';
import type { Report } from './timeline/types';

/** The JSON-RPC error code that MCP uses for a request that the user rejected. */
export const USER_DENIED = -1;

export type CallResult = NonNullable<CallPart['result']>;

/** A call that has a card to show. */
export type CardCall = CallPart & { card: Card; result: CallResult };

export interface CardToolCall {
  name: string;
  arguments: Record<string, unknown>;
  userGesture: boolean;
  approved: boolean;
}

export interface CardContext {
  content?: { type: string }[];
  structuredContent?: Record<string, unknown>;
}

/** All that cards need from the chat around them. Each card is addressed by the id of its call. */
export interface CardHost {
  loadHtml: (callId: string) => Promise<string>;
  loadSandbox: (callId: string) => Promise<CardSandbox>;
  /** Only where the reader may widen what a tool's cards reach. */
  allowOrigin?: (toolId: string, origin: string) => Promise<unknown>;
  /** Where servers are tested: a card gets a timeline of its messages, and a way to the doctor. */
  showsTimeline?: boolean;
  /** For a page that is itself framed, and has to grow for a card to fill the screen. */
  onFullscreen?: (active: boolean) => void;
  /** Rejects with the code `APPROVAL_REQUIRED` when the user has to be asked first. */
  callTool: (callId: string, call: CardToolCall, signal: AbortSignal) => Promise<CallResult>;
  readResource: (callId: string, uri: string) => Promise<{ contents: unknown[] }>;
  setContext: (callId: string, context: CardContext) => Promise<unknown>;
  /** Without a user gesture the text must only be offered to the user, never sent. */
  offerMessage: (text: string, userGesture: boolean) => void;
}

export type DisplayMode = 'inline' | 'fullscreen';

/** What the user is asked on a card's behalf. */
export type Question =
  | { kind: 'call'; name: string; arguments: Record<string, unknown> }
  | { kind: 'download'; names: string[] };

/** What a running card can do to its own place on the page. */
export interface CardView {
  reportHeight: (height: number | undefined) => void;
  /** Answers the mode in force. */
  requestMode: (mode: DisplayMode, userGesture: boolean) => DisplayMode;
  ask: (question: Question, userGesture: boolean, signal: AbortSignal) => Promise<boolean>;
  showFailure: (failure: { name: string; reason: string } | null) => void;
  showBlocked: (origin: string) => void;
  showBlank: (isBlank: boolean) => void;
  showReport: (report: Report) => void;
  /** Null when the card is there after all. */
  showEnded: (reason: 'navigated' | 'took_focus' | null) => void;
}
