import { EventEmitter, on } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Stop } from '@/lib/platform/abort';
import type { Changes } from '@/lib/platform/changes';
import { PatchbayError } from '@/lib/platform/errors';
import type { Peers } from '@/lib/platform/replicas/peers';
import type { Following, Service } from '@/lib/platform/replicas/service';
import { Claim, type Wish } from './claim';
import type { ChatEvent, Message } from './schemas';
import { publicMessage } from './store/parts';

interface About {
  conversationId: string;
}

/** For the moment in which a conversation is locked and its holder has no claim to show yet, or any more. */
const RETRY_MS = 20;

const lockOf = (conversationId: string): string => `reply ${conversationId}`;

/** The replies that are being written, on this replica or another: at most one per conversation. */
export class LiveReplies {
  readonly #claims = new Map<string, Claim>();
  readonly #cutOffListeners: (() => void)[] = [];
  readonly #peers: Peers;
  readonly #makeWay: Service<About & Wish, boolean>;
  readonly #current: Service<About, Message | undefined>;
  readonly #watch: Service<About, void, ChatEvent>;

  constructor(peers: Peers, changes: Changes) {
    this.#peers = peers;
    this.#makeWay = peers.serve(
      'reply: make way',
      async (wish) => (await this.#claims.get(wish.conversationId)?.makeWay(wish)) ?? true,
    );
    this.#current = peers.serve('reply: current', async ({ conversationId }) => {
      const reply = await this.#claims.get(conversationId)?.reply;
      return reply ? publicMessage(reply.message) : undefined;
    });
    this.#watch = peers.serve('reply: watch', (about, following) => this.#report(about, following));
    peers.onDeparture(() => this.noteCutOff());
    changes.on('holderRemoved', (id) => {
      for (const claim of this.#claims.values()) if (claim.personIds.includes(id)) claim.stop();
    });
  }

  /** Null while someone else has the conversation. */
  async tryClaim(conversationId: string): Promise<Claim | null> {
    const claim = new Claim();
    const unlock = await this.#peers.lock(lockOf(conversationId), () => claim.lose());
    if (!unlock) return null;
    this.#claims.set(conversationId, claim);
    claim.onRelease = () => {
      this.#claims.delete(conversationId);
      return unlock();
    };
    return claim;
  }

  /** Waits for a holder that makes way for this wish. Null when it does not. */
  async claimFor(conversationId: string, wish: Wish): Promise<Claim | null> {
    if (this.#peers.isFull && !wish.stops) {
      const message = 'As many replies are running as the database has locks for. Try again in a moment.';
      throw new PatchbayError('TOO_MANY_REQUESTS', message, { retryAfterSeconds: 1 });
    }
    for (let attempt = 0; ; attempt++) {
      const claim = await this.tryClaim(conversationId);
      if (claim) return claim;
      if ((await this.#ask(this.#makeWay, { conversationId, ...wish })) === false) return null;
      if (attempt > 0) await sleep(RETRY_MS);
    }
  }

  async claim(conversationId: string, wish: Wish = {}): Promise<Claim> {
    const claim = await this.claimFor(conversationId, wish);
    if (claim) return claim;
    throw new PatchbayError(
      'CONFLICT',
      'A reply is still running in this conversation. Wait for it, or stop it.',
    );
  }

  /** Resolves once the running reply has ended, if there is one. */
  async stop(conversationId: string): Promise<void> {
    await (await this.claim(conversationId, { stops: true })).release();
  }

  /** The running reply as it is now, which is a little ahead of the database. */
  current(conversationId: string): Promise<Message | undefined> {
    return this.#ask(this.#current, { conversationId });
  }

  /** The running reply and every change to it. Without a `status` at the end, none ran or its replica is out of reach. */
  async *watch(conversationId: string): AsyncGenerator<ChatEvent> {
    const reports = new EventEmitter();
    const events = on(reports, 'event', { close: ['end'] });
    const signal = new Stop();
    const onReport = (event: ChatEvent): void => void reports.emit('event', event);
    const asking = this.#ask(this.#watch, { conversationId }, { signal, onReport });
    const end = (): void => void reports.emit('end');
    asking.then(end, end);
    try {
      for await (const [event] of events) yield event as ChatEvent;
      await asking;
    } finally {
      signal.abort();
    }
  }

  /** Says that a message may be stored as streaming, with nobody writing it. */
  noteCutOff(): void {
    for (const listener of this.#cutOffListeners) listener();
  }

  onCutOff(listener: () => void): void {
    this.#cutOffListeners.push(listener);
  }

  /** Resolves once this process runs no reply. */
  async drain(): Promise<void> {
    while (this.#claims.size > 0) await Promise.all([...this.#claims.values()].map(({ ended }) => ended));
  }

  async #ask<Request extends About, Answer, Report>(
    service: Service<Request, Answer, Report>,
    request: NoInfer<Request>,
    following?: Following<Report>,
  ): Promise<Answer | undefined> {
    const { conversationId } = request;
    const peers = this.#peers;
    const holder = this.#claims.has(conversationId)
      ? peers.self
      : await peers.holderOf(lockOf(conversationId));
    return holder === undefined ? undefined : service.ask(holder, request, following);
  }

  async #report({ conversationId }: About, { signal, onReport }: Following<ChatEvent>): Promise<void> {
    const reply = await this.#claims.get(conversationId)?.reply;
    for await (const event of reply?.watch() ?? []) {
      if (signal?.aborted) return;
      onReport?.(event);
    }
  }
}
