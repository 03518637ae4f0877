import { setMaxListeners } from 'node:events';
import {
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type JSONRPCMessage,
  type RequestId,
  type Transport,
  type TransportSendOptions,
} from '@modelcontextprotocol/client';
import type { Fetch, GuardedHttp } from '@/lib/platform/http/client';
import { withExactIntegers } from '@/lib/platform/http/exact-fetch';
import { findNetworkError } from '@/lib/platform/http/network-error';
import { withBearer } from './bearer';
import { closedEarly, httpFailure, McpFailure, notMcp } from './failure';
import { withoutProtocolNulls } from './nulls';
import { transportOf } from './transport-kind';
import type { Bearer, WireMessage } from './types';

export interface Endpoint {
  url: URL;
  headers: Readonly<Record<string, string>>;
  bearer?: Bearer;
}

export type WireTap = (direction: WireMessage['direction'], message: JSONRPCMessage) => void;

interface Exchange {
  abort: AbortController;
  tap: WireTap | undefined;
}

/**
 * The SDK's transport on the guarded client, plus what the SDK leaves out: a request whose reply stream
 * breaks fails at once, a cancelled one frees its socket, and a call's messages can be watched.
 */
export class Link {
  readonly transport: Transport;
  /** Keyed by the `relatedRequestId` given with a request, which the SDK hands to the transport untouched. */
  readonly taps = new Map<RequestId, WireTap>();
  /** Why the SSE transport's stream failed. Its EventSource keeps only a message. */
  streamFailure: unknown;
  readonly #origin: string;
  readonly #exchanges = new Map<RequestId, Exchange>();

  constructor(http: GuardedHttp, { url, headers, bearer }: Endpoint) {
    this.#origin = url.origin;
    const isSse = transportOf(url) === 'sse';
    const authorized = withBearer(
      (to, init) => (init?.method === 'POST' ? http.fetch : http.fetchStream)(to, init),
      {
        origin: url.origin,
        bearer,
        isEssential: (init) => isSse || init?.method === 'POST',
      },
    );
    const guarded = withExactIntegers(authorized, {
      carriesData: (json) => json.includes('"structuredContent"'),
      repair: withoutProtocolNulls,
      onStreamError: (error, init) => this.#onStreamError(error, init),
    });
    // The guarded client applies the redirect rules.
    const options = { requestInit: { headers }, redirectPolicy: 'follow' } as const;
    this.transport = isSse
      ? new SSEClientTransport(url, { ...options, fetch: this.#keepingFailures(guarded) })
      : new StreamableHTTPClientTransport(url, { ...options, fetch: guarded });
  }

  get hasSession(): boolean {
    return this.transport instanceof SSEClientTransport || this.transport.sessionId !== undefined;
  }

  /** Call once the client is connected, since connecting replaces the transport's handlers. */
  watch(): void {
    const { transport } = this;
    const send = transport.send.bind(transport);
    const { onmessage } = transport;
    transport.send = (message, options) => this.#send(send, message, options);
    transport.onmessage = (message, extra) => {
      this.#observe(message);
      onmessage?.(message, extra);
    };
    // Left alone, the EventSource would reconnect into a new session that was never initialized.
    transport.onerror = (error) => {
      if (error instanceof SseError) void transport.close();
    };
  }

  async endSession(): Promise<void> {
    if (this.transport instanceof StreamableHTTPClientTransport) await this.transport.terminateSession();
  }

  async #send(
    send: Transport['send'],
    message: JSONRPCMessage,
    options?: TransportSendOptions,
  ): Promise<void> {
    if (!('method' in message)) return send(message, options);
    if (!('id' in message)) {
      const cancelledId = message.method === 'notifications/cancelled' && message.params?.['requestId'];
      return send(message, options).finally(() => this.#abandon(cancelledId as RequestId));
    }

    const { id } = message;
    const exchange = { abort: new AbortController(), tap: this.taps.get(options?.relatedRequestId ?? '') };
    this.#exchanges.set(id, exchange);
    exchange.tap?.('sent', message);
    options?.requestSignal?.addEventListener('abort', () => this.#abandon(id), { once: true });
    const onRequestStreamEnd =
      options?.onRequestStreamEnd ?? (() => this.#fail(id, closedEarly(this.#origin)));
    try {
      await send(message, { ...options, requestSignal: exchange.abort.signal, onRequestStreamEnd });
    } catch (error) {
      this.#exchanges.delete(id);
      throw error;
    }
  }

  #observe(message: JSONRPCMessage): void {
    const isReply = !('method' in message);
    const id = (isReply ? message.id : message.params?.['progressToken']) as RequestId;
    this.#exchanges.get(id)?.tap?.('received', message);
    if (isReply) this.#exchanges.delete(id);
  }

  #abandon(id: RequestId): void {
    this.#exchanges.get(id)?.abort.abort();
    this.#exchanges.delete(id);
  }

  /** Settles a request through the SDK's own reply path, with the failure as the error's data. */
  #fail(id: RequestId, failure: McpFailure): void {
    if (!this.#exchanges.has(id)) return;
    this.#abandon(id);
    this.transport.onmessage?.({
      jsonrpc: '2.0',
      id,
      error: { code: -32_603, message: failure.message, data: failure },
    });
  }

  #onStreamError(error: unknown, init: RequestInit | undefined): void {
    const cause = findNetworkError(error);
    if (cause?.fault !== 'too_large') return;
    const failure = new McpFailure(cause.fault, cause.message, { mayHaveRun: true });
    if (typeof init?.body === 'string') this.#fail((JSON.parse(init.body) as { id: RequestId }).id, failure);
    else if (this.transport instanceof SSEClientTransport) this.streamFailure = failure;
  }

  /** The SSE transport turns failures into bare text, so they are raised here, with their facts. */
  #keepingFailures(guarded: Fetch): Fetch {
    return async (url, init) => {
      const isStream = init?.method !== 'POST';
      // All of its requests share one signal.
      if (init?.signal) setMaxListeners(0, init.signal);
      try {
        const response = await guarded(url, init);
        if (!response.ok) throw httpFailure(this.#origin, response.status, await response.text(), !isStream);
        const contentType = response.headers.get('content-type');
        if (!isStream || contentType?.startsWith('text/event-stream')) return response;
        await response.body?.cancel();
        throw notMcp(this.#origin, contentType);
      } catch (error) {
        if (isStream) this.streamFailure = error;
        throw error;
      }
    };
  }
}
