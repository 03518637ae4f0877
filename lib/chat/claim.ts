import { setMaxListeners } from 'node:events';
import { outageError } from '@/lib/platform/outage';
import type { Reply } from './reply';
import { findWaiting } from './store/parts';

/** Why someone else wants the conversation. With neither field, to write something new. */
export interface Wish {
  stops?: boolean;
  /** The id of the pending item that they answer. */
  answers?: string;
}

/** The right to write to one conversation. */
export class Claim {
  /** Null when the claim was released before a reply began. */
  readonly reply: Promise<Reply | null>;
  readonly ended: Promise<void>;
  /** The contact and the member whose removal stops the reply. */
  personIds: (string | null | undefined)[] = [];
  onRelease: (() => Promise<void>) | undefined;
  readonly #controller = new AbortController();
  #isLost = false;
  #show!: (reply: Reply | null) => void;
  #end!: () => void;

  constructor() {
    // Every call of a step listens for it.
    setMaxListeners(0, this.signal);
    this.reply = new Promise((resolve) => (this.#show = resolve));
    this.ended = new Promise((resolve) => (this.#end = resolve));
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Lets others watch the reply. */
  show(reply: Reply): void {
    reply.checkClaim = () => this.check();
    this.#show(reply);
  }

  stop(): void {
    this.#controller.abort();
  }

  /** This replica has lost touch with the database, and another may have the conversation by now. */
  lose(): void {
    this.#isLost = true;
    this.stop();
  }

  check(): void {
    if (this.#isLost) throw outageError('unreachable');
  }

  /** True once the claim has ended. False at once when a reply runs that the wish should not wait for. */
  async makeWay({ stops, answers }: Wish): Promise<boolean> {
    if (stops) this.stop();
    const reply = stops ? null : await this.reply;
    // A call can be answered while its neighbours still run. The answer then waits for the pause.
    if (reply && !reply.isEnding && !(answers && findWaiting(reply.parts, answers))) return false;
    await this.ended;
    return true;
  }

  async release(): Promise<void> {
    await this.onRelease?.();
    this.#show(null);
    this.#end();
  }

  /** Releases the claim after the work. */
  during<Result>(work: () => Promise<Result>): Promise<Result> {
    return work().finally(() => this.release());
  }
}
