import { Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import type { Dispatcher } from 'undici';
import { formatBytes, LIMITS } from '../limits';
import { checkUrl } from './guard';
import { exchangeFailure, NetworkError } from './network-error';
import { isRedirect, redirectTarget } from './redirects';

export interface OutboundRequest {
  url: URL;
  method: string;
  /** Names in lower case. */
  headers: Record<string, string>;
  body?: string | Uint8Array | Readable | null;
  /** What the size limit applies to. With `event`, an event stream may go on for good. */
  limit: 'whole' | 'event' | 'none';
}

type ReplyHeaders = Record<string, string | string[] | undefined>;
type Settler = { resolve: () => void; reject: (error: unknown) => void };

const DECODERS = new Map<unknown, () => Transform>([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);
const EVENT_ENDS = ['\n\n', '\n\r\n', '\r\r'];
const UNREAD_BYTES = 64 * 1024;
const utf8 = new TextDecoder();

/**
 * One request and its reply, straight from undici's parser. `fetch`, streams and abort signals would each
 * cost more than the rest of a call. Its promises reject with a `NetworkError`, or the reason for `abort`.
 */
export class Exchange implements Dispatcher.DispatchHandler {
  status = 0;
  headers: ReplyHeaders = {};
  /** Resolves once `status` and `headers` are there. */
  readonly answered: Promise<void>;
  readonly #dispatcher: Dispatcher;
  readonly #request: OutboundRequest;
  #url: URL;
  #limit: OutboundRequest['limit'];
  #controller: Dispatcher.DispatchController | undefined;
  #waiter: Settler | undefined;
  #end: { error?: unknown } | undefined;
  #decoder: Transform | undefined;
  #sink: ((chunk: Buffer) => void) | undefined;
  #unread: Buffer[] = [];
  #bytes = 0;
  #wireBytes = 0;
  #redirects = 0;

  constructor(dispatcher: Dispatcher, request: OutboundRequest) {
    this.#dispatcher = dispatcher;
    this.#request = request;
    this.#url = request.url;
    this.#limit = request.limit;
    this.answered = new Promise((resolve, reject) => (this.#waiter = { resolve, reject }));
    this.#dispatch();
  }

  /** Where the reply came from, after any redirect. */
  get url(): URL {
    return this.#url;
  }

  get hasEnded(): boolean {
    return this.#end !== undefined;
  }

  header(name: string): string | undefined {
    return this.headers[name]?.toString();
  }

  /** Hands over the decoded body as it comes. Resolves at its end. */
  read(sink: (chunk: Buffer) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#sink = sink;
      for (const chunk of this.#unread.splice(0)) sink(chunk);
      if (this.#end) return 'error' in this.#end ? reject(this.#end.error) : resolve();
      this.#waiter = { resolve, reject };
      this.resume();
    });
  }

  async text(): Promise<string> {
    const chunks: Buffer[] = [];
    this.#limit = 'whole';
    await this.read((chunk) => chunks.push(chunk));
    return utf8.decode(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks));
  }

  pause(): void {
    if (this.#decoder) this.#decoder.pause();
    else this.#pauseSocket();
  }

  resume(): void {
    (this.#decoder ?? this.#controller)?.resume();
  }

  /** Frees the socket. It does nothing once the reply is whole. */
  abort(reason?: unknown): void {
    if (this.#end) return;
    this.#finish({ error: reason ?? new Error('The request was aborted.') });
    this.#decoder?.destroy();
    this.#controller?.abort(new Error('Aborted.'));
  }

  onRequestStart(controller: Dispatcher.DispatchController): void {
    this.#controller = controller;
    if (this.#end) controller.abort(new Error('Aborted.'));
  }

  onResponseStart(controller: Dispatcher.DispatchController, status: number, headers: ReplyHeaders): void {
    if (status < 200) return;
    const { location } = headers;
    // A stream cannot be sent twice.
    if (isRedirect(status) && typeof location === 'string' && !(this.#request.body instanceof Readable)) {
      const hop = { status, method: this.#request.method, followed: this.#redirects++ };
      // What is thrown here ends in onResponseError.
      this.#url = redirectTarget(this.#url, location, hop);
      return;
    }
    this.status = status;
    this.headers = headers;
    this.#bytes = 0;
    this.#wireBytes = 0;
    this.#decoder = DECODERS.get(this.header('content-encoding')?.toLowerCase())?.()
      .on('data', (chunk: Buffer) => this.#take(chunk))
      .on('drain', () => controller.resume())
      .on('end', () => this.#finish({}))
      .on('error', (error) => this.onResponseError(controller, error));
    this.#waiter?.resolve();
    this.#waiter = undefined;
  }

  onResponseData(_controller: Dispatcher.DispatchController, chunk: Buffer): void {
    this.#wireBytes += chunk.length;
    if (!this.#decoder) this.#take(chunk);
    else if (!this.#decoder.write(chunk)) this.#pauseSocket();
  }

  onResponseEnd(): void {
    if (this.status === 0) queueMicrotask(() => this.#dispatch());
    // A reply with no body may still name an encoding.
    else if (this.#decoder && this.#wireBytes > 0) this.#decoder.end();
    else this.#finish({});
  }

  onResponseError(_controller: unknown, error: unknown): void {
    if (!this.#end) this.abort(exchangeFailure(error, this.#url.origin));
  }

  /** Paused on the last chunk, undici would take the server's closing for a broken reply. */
  #pauseSocket(): void {
    if (this.#wireBytes !== Number(this.header('content-length'))) this.#controller?.pause();
  }

  #dispatch(): void {
    const { method, headers, body } = this.#request;
    const url = this.#url;
    this.#controller = undefined;
    try {
      checkUrl(url);
      this.#dispatcher.dispatch(
        { origin: url.origin, path: url.pathname + url.search, method, headers, body },
        this,
      );
    } catch (error) {
      this.onResponseError(undefined, error);
    }
  }

  #take(chunk: Buffer): void {
    const limit = this.#limit;
    const endsEvent = limit === 'event' && EVENT_ENDS.some((end) => chunk.includes(end));
    this.#bytes = endsEvent && this.#sink ? 0 : this.#bytes + chunk.length;
    if (this.#bytes > LIMITS.replyBytes && limit !== 'none') {
      const message = `The reply from ${this.#url.origin} is over the limit of ${formatBytes(LIMITS.replyBytes)}.`;
      return this.abort(new NetworkError('too_large', message, true));
    }
    if (this.status === 0 || this.#end) return;
    if (!this.#sink) {
      this.#unread.push(chunk);
      if (this.#bytes > UNREAD_BYTES) this.pause();
      return;
    }
    try {
      this.#sink(chunk);
    } catch (error) {
      this.abort(error);
    }
  }

  #finish(end: { error?: unknown }): void {
    if (this.#end) return;
    this.#end = end;
    if ('error' in end) this.#waiter?.reject(end.error);
    else this.#waiter?.resolve();
  }
}
