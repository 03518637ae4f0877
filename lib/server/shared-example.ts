import { once } from 'node:events';
import {
  createServer,
  request as send,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type Server,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { ExampleServer, type ExampleMode } from '@/lib/features/tools/example-server';
import type { Peers } from '@/lib/platform/replicas/peers';
import type { Unlock } from '@/lib/platform/replicas/presence';

interface Asked {
  mode: ExampleMode;
  method: string | undefined;
  path: string | undefined;
  headers: IncomingHttpHeaders;
  body: string;
}

interface Answered {
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
}

const LOCK = 'example';
/** Anyone may post to the sign-in page, and must not load the database with it. */
const MAX_RELAYED_LENGTH = 100_000;

const refusal = (status: number): Answered => ({ status, headers: {}, body: '' });

/**
 * The example keeps its orders and tokens in memory. So the first replica that needs it runs it for all, and each
 * has a relay in its place. If that replica goes, the example starts afresh on another, as after a restart.
 */
export class SharedExample extends ExampleServer {
  readonly #peers: Peers;
  readonly #service;
  readonly #relays: Partial<Record<ExampleMode, Promise<Server>>> = {};
  #unlock: Unlock | null = null;
  #electing: Promise<string | undefined> | undefined;

  constructor(publicUrl: string, peers: Peers) {
    super(publicUrl);
    this.#peers = peers;
    this.#service = peers.serve<Asked, Answered>(LOCK, (asked) => this.#answerHere(asked));
  }

  override async portOf(mode: ExampleMode): Promise<number> {
    return ((await (this.#relays[mode] ??= this.#startRelay(mode))).address() as AddressInfo).port;
  }

  override async close(): Promise<void> {
    for (const relay of await Promise.all(Object.values(this.#relays))) relay.close().closeAllConnections();
    await super.close();
  }

  async #startRelay(mode: ExampleMode): Promise<Server> {
    const relay = createServer((request, response) => {
      const { method, url: path, headers } = request;
      text(request)
        .then((body) => this.#askHolder({ mode, method, path, headers, body }))
        .then((answered) => response.writeHead(answered.status, answered.headers).end(answered.body))
        .catch(() => response.destroy());
    });
    await once(relay.listen(0, '127.0.0.1'), 'listening');
    return relay;
  }

  async #askHolder(asked: Asked): Promise<Answered> {
    if (this.#unlock) return this.#answerHere(asked);
    const holder = await (this.#electing ??= this.#elect().finally(() => (this.#electing = undefined)));
    if (holder !== this.#peers.self && asked.body.length > MAX_RELAYED_LENGTH) return refusal(413);
    return (holder && (await this.#service.ask(holder, asked))) || refusal(502);
  }

  async #elect(): Promise<string | undefined> {
    this.#unlock = await this.#peers.lock(LOCK, () => {
      void this.#unlock?.();
      this.#unlock = null;
    });
    return this.#unlock ? this.#peers.self : this.#peers.holderOf(LOCK);
  }

  async #answerHere({ mode, body, ...asked }: Asked): Promise<Answered> {
    const port = await super.portOf(mode);
    // The example may answer and hang up before a long body has all been sent.
    const sent = send({ ...asked, host: '127.0.0.1', port }).on('error', () => {});
    const [answer] = (await once(sent.end(body), 'response')) as [IncomingMessage];
    return { status: answer.statusCode ?? 502, headers: answer.headers, body: await text(answer) };
  }
}
