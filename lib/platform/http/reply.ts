import { pipeline, type Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import type { Dispatcher } from 'undici';
import { formatBytes, LIMITS } from '../limits';
import { exchangeFailure, NetworkError } from './network-error';

export interface ReplyOptions {
  origin: string;
  signal: AbortSignal | null | undefined;
  /** Apply the size limit to each event of an event stream, which may then go on for good. */
  limitEachEvent: boolean;
}

const DECODERS = new Map<unknown, () => Transform>([
  ['gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);
const EVENT_ENDS = ['\n\n', '\n\r\n', '\r\r'];
const utf8 = new TextDecoder();

/**
 * A `Response` that reads straight from the socket, up to the size limit. A web stream costs more than
 * all the rest of a call, so one is made only when `body` is asked for.
 */
export class Reply extends Response {
  readonly #source: Readable;
  readonly #options: ReplyOptions;
  #body: ReadableStream<Uint8Array<ArrayBuffer>> | undefined;

  constructor({ statusCode, headers, body }: Dispatcher.ResponseData, options: ReplyOptions) {
    super(null, { status: Math.min(statusCode, 599) });
    for (const [name, value] of Object.entries(headers)) this.headers.append(name, String(value));
    const decoder = DECODERS.get(this.headers.get('content-encoding')?.toLowerCase());
    this.#source = decoder ? pipeline(body, decoder(), () => {}) : body;
    // A body that nobody reads still fails when its request is aborted.
    this.#source.on('error', () => {});
    this.#options = options;
  }

  override get body(): ReadableStream<Uint8Array<ArrayBuffer>> {
    if (this.#body) return this.#body;
    const chunks = this.#chunks(this.#options.limitEachEvent);
    this.#body = new ReadableStream(
      {
        async pull(controller) {
          const next = await chunks.next();
          if (next.done) controller.close();
          else controller.enqueue(next.value);
        },
        cancel: () => void this.#source.destroy(),
      },
      { highWaterMark: 0 },
    );
    return this.#body;
  }

  override async text(): Promise<string> {
    const chunks: Buffer[] = [];
    for await (const chunk of this.#chunks(false)) chunks.push(chunk);
    return utf8.decode(Buffer.concat(chunks));
  }

  override async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }

  async *#chunks(limitEachEvent: boolean): AsyncGenerator<Buffer<ArrayBuffer>, void> {
    const { origin, signal } = this.#options;
    let bytes = 0;
    try {
      for await (const chunk of this.#source as AsyncIterable<Buffer<ArrayBuffer>>) {
        bytes = limitEachEvent && EVENT_ENDS.some((end) => chunk.includes(end)) ? 0 : bytes + chunk.length;
        if (bytes > LIMITS.replyBytes) {
          const limit = formatBytes(LIMITS.replyBytes);
          throw new NetworkError(
            'too_large',
            `The reply from ${origin} is over the limit of ${limit}.`,
            true,
          );
        }
        yield chunk;
      }
    } catch (error) {
      throw signal?.aborted ? error : exchangeFailure(error, origin);
    }
  }
}
