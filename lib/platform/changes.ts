import { EventEmitter } from 'node:events';
import { busOfOne, type Bus, type Topic } from './bus';

interface Changed {
  tool: [toolId: string];
  organization: [organizationId: string];
  /** The contact itself, or one of its credentials. */
  contact: [contactId: string];
  /** A contact or a member is gone, and its grants with it. */
  holderRemoved: [holderId: string];
  /** A holder's grant was made, refreshed, refused, replaced or deleted. */
  grant: [{ toolId: string; holderId: string; endedId?: string }];
  /** A tool's open sessions must not be used again. */
  toolSessions: [toolId: string];
  certificateException: [];
  apiKey: [apiKeyId: string];
  agent: [agentId: string];
  /** The balance, the prices or the enforcement, other than by a call. */
  credits: [organizationId: string];
  /** Anything may have changed unannounced. */
  reset: [];
}

/** Announced after a commit, so that every cache of the changed thing lets go of it, on every replica. */
export class Changes {
  /** Settles once all that was emitted here is on its way to the other replicas. */
  announced: Promise<void> | undefined;
  readonly #here = new EventEmitter().setMaxListeners(0);
  readonly #elsewhere: Topic<[kind: keyof Changed, ...details: unknown[]]>;

  constructor(bus: Bus = busOfOne()) {
    this.#elsewhere = bus.topic('changes');
    this.#elsewhere.subscribe((change) => this.#here.emit(...change));
    bus.onGap(() => this.#here.emit('reset'));
  }

  on<Kind extends keyof Changed>(kind: Kind, listener: (...details: Changed[Kind]) => void): this {
    this.#here.on(kind, listener as (...details: unknown[]) => void);
    return this;
  }

  emit<Kind extends keyof Changed>(kind: Kind, ...details: Changed[Kind]): void {
    // The others learn of a message that did not go out, and drop everything.
    this.announced = this.#elsewhere.publish([kind, ...details]).catch(() => {});
    this.#here.emit(kind, ...details);
  }
}
