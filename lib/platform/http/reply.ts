import type { Exchange } from './exchange';

/** An exchange as a `Response`, for libraries that want `fetch`. A web stream is made only when `body` is asked for. */
export class Reply extends Response {
  readonly #exchange: Exchange;
  readonly #onEnd: () => void;
  #body: ReadableStream<Uint8Array<ArrayBuffer>> | undefined;

  constructor(exchange: Exchange, onEnd: () => void) {
    super(null, { status: Math.min(exchange.status, 599) });
    for (const [name, value] of Object.entries(exchange.headers)) this.headers.append(name, String(value));
    this.#exchange = exchange;
    this.#onEnd = onEnd;
  }

  override get url(): string {
    return this.#exchange.url.href;
  }

  override get body(): ReadableStream<Uint8Array<ArrayBuffer>> {
    const exchange = this.#exchange;
    return (this.#body ??= new ReadableStream({
      start: (controller) => {
        exchange
          .read((chunk) => {
            controller.enqueue(chunk as Uint8Array<ArrayBuffer>);
            if (Number(controller.desiredSize) < 0) exchange.pause();
          })
          .then(() => controller.close())
          .catch((error: unknown) => controller.error(error))
          .finally(this.#onEnd);
      },
      pull: () => exchange.resume(),
      cancel: () => exchange.abort(),
    }));
  }

  override text(): Promise<string> {
    return this.#exchange.text().finally(this.#onEnd);
  }

  override async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }
}
