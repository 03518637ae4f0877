import { setTimeout as sleep } from 'node:timers/promises';
import {
  PROTOCOL_VERSION_META_KEY,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  type JSONRPCMessage,
  type TransportSendOptions,
} from '@modelcontextprotocol/client';
import { stringifyExact } from '@/lib/platform/exact-json';
import type { Exchange } from '@/lib/platform/http/exchange';
import { findNetworkError } from '@/lib/platform/http/network-error';
import { closedEarly } from './failure';
import { Errand } from './line';
import { Pending, ServerTransport } from './transport';
import { encodeHeaderValue, isEventStream, parseMessages, readEvents } from './wire';

const RECONNECT_MS = { usual: 1000, least: 100, most: 60_000 };
const FRUITLESS_TRIES = 2;
/** A stream that stayed open this long was worth opening, even if nothing came. */
const WORTHWHILE_MS = 5000;
/** How long a server may keep a stream open after the reply that it was for. */
const LINGER_MS = 2000;

/** Where a stream had got to. */
interface Cursor {
  lastEventId?: string;
  retryMs: number;
}

/** Streamable HTTP. It throws the SDK's own errors, which the SDK's probe for the newest revision goes by. */
export class StreamableTransport extends ServerTransport {
  readonly hasPerRequestStream = true;
  #knownPostHeaders: Record<string, string> | undefined;

  get hasSession(): boolean {
    return this.sessionId !== undefined;
  }

  async start(): Promise<void> {}

  async endSession(): Promise<void> {
    if (!this.sessionId) return;
    const errand = new Errand();
    const request = {
      url: this.line.url,
      method: 'DELETE',
      headers: this.#headers('*/*'),
      limit: 'whole',
    } as const;
    await this.run(
      errand,
      this.line.sendAside(request, errand).then((reply) => reply.text()),
    );
  }

  protected async post(
    message: JSONRPCMessage,
    errand: Errand,
    options?: TransportSendOptions,
  ): Promise<void> {
    const method = 'method' in message ? message.method : undefined;
    const modern = modernHeaders(message, options);
    const usual = this.#postHeaders();
    const headers = modern ? { ...usual, ...modern } : usual;
    const body = stringifyExact(message);
    const reply = await this.line.send(
      { url: this.line.url, method: 'POST', headers, body, limit: 'whole' },
      errand,
    );
    const pending = errand instanceof Pending ? errand : undefined;
    if (reply.status >= 300) return this.#refused(reply, modern ? pending : undefined);
    if (method === 'initialize') this.sessionId = reply.header('mcp-session-id') || undefined;
    if (method === 'notifications/initialized') void this.#listen();

    // After a 202, a reply may still come on the standing stream.
    if (!pending || reply.status === 202) {
      if (!isEventStream(reply)) await reply.text();
    } else if (isEventStream(reply)) {
      await this.#follow(reply, pending);
      if (pending.isAnswered || pending.isAbandoned) return;
      if (!options?.onRequestStreamEnd) throw closedEarly(this.line.origin);
      options.onRequestStreamEnd();
    } else {
      for (const received of parseMessages(await reply.text())) this.deliver(received, pending);
      if (pending.isAnswered) return;
      const contentType = reply.header('content-type');
      throw new SdkError(SdkErrorCode.ClientHttpUnexpectedContent, 'The reply is not MCP.', { contentType });
    }
  }

  #postHeaders(): Record<string, string> {
    const known = this.#knownPostHeaders;
    if (
      known &&
      known['mcp-session-id'] === this.sessionId &&
      known['mcp-protocol-version'] === this.protocolVersion
    )
      return known;
    return (this.#knownPostHeaders = {
      ...this.#headers('application/json, text/event-stream'),
      'content-type': 'application/json',
    });
  }

  #headers(accept: string): Record<string, string> {
    const headers: Record<string, string> = { ...this.line.headers };
    headers['accept'] = accept;
    if (this.sessionId) headers['mcp-session-id'] = this.sessionId;
    if (this.protocolVersion) headers['mcp-protocol-version'] = this.protocolVersion;
    return headers;
  }

  /** From revision 2026-07-28 on, a protocol error comes with the status 400. */
  async #refused(reply: Exchange, modern: Pending | undefined): Promise<void> {
    const { status } = reply;
    const text = await reply.text().catch(() => '');
    const [message] = modern && status === 400 ? parseMessages(text) : [];
    if (message && 'error' in message && message.id === modern?.id) return this.deliver(message, modern);
    throw new SdkHttpError(SdkErrorCode.ClientHttpNotImplemented, `HTTP ${status}`, { status, text });
  }

  /** Reads a request's stream, and resumes it where the server has numbered its events. */
  async #follow(reply: Exchange, pending: Pending): Promise<void> {
    const cursor: Cursor = { retryMs: RECONNECT_MS.usual };
    await this.#read(reply, cursor, pending);
    for (let fruitless = 0; cursor.lastEventId && !pending.isAnswered && fruitless < FRUITLESS_TRIES;) {
      await sleep(cursor.retryMs);
      if (pending.isAbandoned) return;
      fruitless = (await this.#reopen(cursor, pending)) ? 0 : fruitless + 1;
    }
  }

  /** The optional stream for what the server has to say unasked. Calls work without it. */
  async #listen(): Promise<void> {
    const cursor: Cursor = { retryMs: RECONNECT_MS.usual };
    const errand = new Errand();
    for (let fruitless = 0; fruitless < FRUITLESS_TRIES && !this.isClosed;) {
      const openedAt = performance.now();
      const hasOpened = await this.run(errand, this.#reopen(cursor, errand)).catch(() => false);
      if (!hasOpened && Number(errand.exchange?.status) > 0) return;
      fruitless = hasOpened && performance.now() - openedAt > WORTHWHILE_MS ? 0 : fruitless + 1;
      await sleep(cursor.retryMs, undefined, { ref: false });
    }
  }

  /** Answers whether there was a stream. */
  async #reopen(cursor: Cursor, errand: Errand): Promise<boolean> {
    const pending = errand instanceof Pending ? errand : undefined;
    const headers = this.#headers('text/event-stream');
    if (cursor.lastEventId) headers['last-event-id'] = cursor.lastEventId;
    const request = {
      url: this.line.url,
      method: 'GET',
      headers,
      limit: pending ? 'whole' : 'event',
    } as const;
    const reply = await this.line.sendAside(request, errand).catch(() => undefined);
    if (reply?.status !== 200 || !isEventStream(reply)) {
      await reply?.text().catch(() => {});
      return false;
    }
    await this.#read(reply, cursor, pending);
    return true;
  }

  /** A stream that breaks has simply ended. Only one that is too large is an error. */
  async #read(reply: Exchange, cursor: Cursor, pending: Pending | undefined): Promise<void> {
    let linger: NodeJS.Timeout | undefined;
    try {
      await readEvents(reply, {
        onRetry: (ms) => (cursor.retryMs = Math.min(Math.max(ms, RECONNECT_MS.least), RECONNECT_MS.most)),
        onEvent: ({ id, event = 'message', data }) => {
          if (id) cursor.lastEventId = id;
          if (event === 'message' && data)
            for (const message of parseMessages(data)) this.deliver(message, pending);
          if (pending?.isAnswered && !reply.hasEnded) linger ??= setTimeout(() => reply.abort(), LINGER_MS);
        },
      });
    } catch (error) {
      if (findNetworkError(error)?.fault === 'too_large') throw error;
    } finally {
      clearTimeout(linger);
    }
  }
}

/** From revision 2026-07-28 on, headers repeat what a proxy would route by. An older request has none of these. */
function modernHeaders(
  message: JSONRPCMessage,
  options: TransportSendOptions | undefined,
): Record<string, string> | undefined {
  if (!('method' in message)) return undefined;
  const { method, params } = message;
  const revision = params?._meta?.[PROTOCOL_VERSION_META_KEY];
  if (typeof revision !== 'string') return undefined;
  const headers: Record<string, string> = { 'mcp-protocol-version': revision, 'mcp-method': method };
  for (const [name, value] of Object.entries(options?.headers ?? {})) headers[name.toLowerCase()] = value;
  const name = params?.['name'] ?? params?.['uri'];
  if (typeof name === 'string') headers['mcp-name'] = encodeHeaderValue(name);
  return headers;
}
