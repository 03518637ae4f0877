import type { Logger } from 'pino';
import type { Bus } from '../bus';
import { ALONE, PostgresPresence, type Presence, type Unlock } from './presence';
import { Service, type Handler } from './service';

/**
 * For work that lives in one process's memory: who holds it, and a way to ask them. This process is a replica like
 * any other here, so the same code serves one process and many.
 */
export class Peers {
  readonly #locked = new Set<string>();
  readonly #services: { close: () => void }[] = [];

  private constructor(private readonly parts: { bus: Bus; presence: Presence; log: Logger }) {}

  static async join(postgres: { url: string } | null, bus: Bus, log: Logger): Promise<Peers> {
    const presence = postgres ? await PostgresPresence.join(postgres.url, bus.replicaId) : ALONE;
    return new Peers({ bus, presence, log });
  }

  /** This process. It is new at each start. */
  get self(): string {
    return this.parts.bus.replicaId;
  }

  /** No lock that is held for long should be taken now. */
  get isFull(): boolean {
    return this.#locked.size >= this.parts.presence.room;
  }

  /** Null while anyone holds it, this process included. After `onLost`, another replica may. */
  async lock(name: string, onLost: () => void): Promise<Unlock | null> {
    if (this.#locked.has(name)) return null;
    this.#locked.add(name);
    let unlock: Unlock | null = null;
    try {
      unlock = await this.parts.presence.lock(name, onLost);
    } finally {
      if (!unlock) this.#locked.delete(name);
    }
    const release = unlock;
    return release && (() => release().then(() => void this.#locked.delete(name)));
  }

  holderOf(name: string): Promise<string | undefined> {
    return this.parts.presence.holderOf(name);
  }

  async isAlive(replicaId: string): Promise<boolean> {
    return replicaId === this.self || this.parts.presence.isAlive(replicaId);
  }

  onDeparture(listener: () => void): void {
    this.parts.presence.onDeparture(listener);
  }

  serve<Request, Answer, Report = never>(
    name: string,
    handler: Handler<Request, Answer, Report>,
  ): Service<Request, Answer, Report> {
    const service = new Service(this.parts, name, handler);
    this.#services.push(service);
    return service;
  }

  close(): Promise<void> {
    for (const service of this.#services) service.close();
    return this.parts.presence.close();
  }
}
