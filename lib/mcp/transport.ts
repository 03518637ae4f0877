import type {
  JSONRPCMessage,
  RequestId,
  Transport,
  TransportSendOptions,
} from '@modelcontextprotocol/client';
import { cancelled, type McpFailure } from './failure';
import { Errand, type Line } from './line';
import { withoutProtocolNulls } from './nulls';
import type { Bearer, WireMessage } from './types';

export interface Endpoint {
  url: URL;
  headers: Readonly<Record<string, string>>;
  bearer?: Bearer;
}

export type WireTap = (direction: WireMessage['direction'], message: JSONRPCMessage) => void;

/** What a transport tells one call about its own messages. */
export interface Watcher {
  tap: WireTap | undefined;
  /** Set by the transport once the call is sent. */
  requestId?: RequestId;
  /** The result as it came. The SDK would drop the fields that it does not know, and refuse it whole for one odd part. */
  result?: Record<string, unknown>;
  /** Why the call was ended before its reply, if it was. */
  failure?: McpFailure;
}

export class Pending extends Errand {
  isAnswered = false;

  constructor(
    readonly id: RequestId,
    readonly watcher: Watcher | undefined,
  ) {
    super();
  }
}

const NOTICE_MS = 5000;
/** Each takes a socket, and a server decides how many it asks for. */
const MAX_OPEN_REPLIES = 32;

/**
 * What both transports do for the SDK's client, beyond what its own would: a request whose reply breaks
 * fails at once, a cancelled one frees its socket, and a server's question is traced to the call that it is about.
 */
export abstract class ServerTransport implements Transport {
  onmessage: Transport['onmessage'];
  onclose: Transport['onclose'];
  sessionId: string | undefined;
  /** From revision 2026-07-28 on. Set once that is negotiated. */
  isModern = false;
  /** Keyed by the `relatedRequestId` given with a request, which the SDK hands over untouched. */
  readonly watchers = new Map<RequestId, Watcher>();
  /** For each unanswered request of the server, the call on whose reply stream it came. */
  readonly sources = new Map<RequestId | undefined, Watcher>();
  protected protocolVersion: string | undefined;
  protected isClosed = false;
  protected readonly errands = new Set<Errand>();
  #openReplies = 0;
  readonly #pending = new Map<string, Pending>();

  constructor(protected readonly line: Line) {}

  abstract get hasSession(): boolean;
  abstract start(): Promise<void>;
  /** Ends the session at the server, where closing the connection does not. */
  abstract endSession(): Promise<void>;
  protected abstract post(
    message: JSONRPCMessage,
    errand: Errand,
    options?: TransportSendOptions,
  ): Promise<void>;

  setProtocolVersion(version: string): void {
    this.protocolVersion = version;
  }

  async send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    if (!('method' in message && 'id' in message)) return this.#notify(message);
    const pending = new Pending(message.id, this.watchers.get(options?.relatedRequestId ?? ''));
    const { watcher } = pending;
    if (watcher?.failure) throw watcher.failure;
    if (watcher) watcher.requestId = message.id;
    else
      options?.requestSignal?.addEventListener('abort', () => this.#take(message.id)?.abandon(), {
        once: true,
      });
    this.#pending.set(String(message.id), pending);
    watcher?.tap?.('sent', message);
    try {
      await this.run(pending, this.post(message, pending, options));
    } catch (error) {
      if (this.#take(message.id)) throw error;
    }
  }

  /** Ends a call with this failure, and tells the server. */
  cancel(watcher: Watcher, failure: McpFailure): void {
    const { requestId } = watcher;
    watcher.failure = requestId === undefined ? failure.beforeSending() : failure;
    const pending = requestId === undefined ? undefined : this.#take(requestId);
    if (!pending) return;
    this.#reject(pending, failure);
    if (this.isModern) return pending.abandon();
    const params = { requestId: pending.id, reason: cancelled(true).message };
    this.#notify({ jsonrpc: '2.0', method: 'notifications/cancelled', params })
      .catch(() => {})
      .finally(() => pending.abandon());
  }

  async close(): Promise<void> {
    if (this.isClosed) return;
    this.isClosed = true;
    this.#pending.clear();
    for (const errand of this.errands) errand.abandon();
    this.onclose?.();
  }

  /** Closing the transport abandons the errand for as long as its work lasts. */
  protected async run<Result>(errand: Errand, work: Promise<Result>): Promise<Result> {
    this.errands.add(errand);
    try {
      return await work;
    } finally {
      this.errands.delete(errand);
      errand.exchange?.abort();
    }
  }

  /** `on` is the request whose reply carried the message, if one did. */
  protected deliver(message: JSONRPCMessage, on?: Pending): void {
    if ('method' in message) {
      const about = on ?? this.#pending.get(String(message.params?.['progressToken']));
      about?.watcher?.tap?.('received', message);
      if ('id' in message && on?.watcher) this.sources.set(message.id, on.watcher);
      // A request that the server withdraws gets no reply.
      if (message.method === 'notifications/cancelled')
        this.sources.delete(message.params?.['requestId'] as RequestId);
      return this.onmessage?.(message);
    }
    // A server that could not read a request answers without its id.
    const pending = this.#take(message.id ?? on?.id);
    if (!pending) return;
    pending.isAnswered = true;
    pending.watcher?.tap?.('received', message);
    if ('error' in message) return this.onmessage?.({ ...message, id: pending.id });
    if (pending.watcher) pending.watcher.result = message.result;
    // A call reads its result from its watcher. At revision 2026-07-28 the SDK still refuses one without content.
    const given = pending.watcher ? { content: [] } : withoutProtocolNulls(message.result);
    // A result that names no type is complete.
    const result = this.isModern ? { resultType: 'complete', ...given } : given;
    this.onmessage?.({ jsonrpc: '2.0', id: pending.id, result });
  }

  protected failAll(failure: McpFailure): void {
    for (const pending of this.#pending.values()) this.#reject(pending, failure);
    this.#pending.clear();
  }

  async #notify(message: JSONRPCMessage): Promise<void> {
    const isReply = !('method' in message);
    if (isReply) this.sources.delete(message.id);
    if (isReply && this.#openReplies >= MAX_OPEN_REPLIES) return;
    const errand = new Errand();
    const isCancellation = !isReply && message.method === 'notifications/cancelled';
    const ended = isCancellation ? this.#take(message.params?.['requestId']) : undefined;
    const limit =
      isCancellation || isReply ? setTimeout(() => errand.abandon(), NOTICE_MS).unref() : undefined;
    this.#openReplies += Number(isReply);
    try {
      await this.run(errand, this.post(message, errand));
    } finally {
      this.#openReplies -= Number(isReply);
      clearTimeout(limit);
      ended?.abandon();
    }
  }

  #take(id: unknown): Pending | undefined {
    const key = String(id);
    const pending = this.#pending.get(key);
    this.#pending.delete(key);
    return pending;
  }

  /** Settles a request through the SDK's own reply path, with the failure as the error's data. */
  #reject({ id }: Pending, failure: McpFailure): void {
    this.onmessage?.({
      jsonrpc: '2.0',
      id,
      error: { code: -32_603, message: failure.message, data: failure },
    });
  }
}
