import type { PriorDiscovery } from '@modelcontextprotocol/client';
import { LRUCache } from 'lru-cache';
import type { GuardedHttp } from '@/lib/platform/http/client';
import { McpSession, type SessionOptions } from './session';

export interface SessionRequest {
  http: GuardedHttp;
  /** Sessions with one server share what was learned of its revision. */
  serverId: string;
  ownerId?: string;
  /** Requests with equal keys share a session. With none, the session lasts for this lease only. */
  key: string | undefined;
  options: SessionOptions;
}

export interface Lease {
  session: Promise<McpSession>;
  release: () => void;
}

export interface PoolLimits {
  maxSessions: number;
  idleMs: number;
}

interface Slot {
  serverId: string;
  ownerId: string | undefined;
  session: Promise<McpSession>;
  opened?: McpSession;
  leases: number;
  isKept: boolean;
}

/** Keeps sessions between calls. One that is let go is closed at the server once its last call has ended. */
export class SessionPool {
  readonly #slots: LRUCache<string, Slot>;
  readonly #verdicts: LRUCache<string, PriorDiscovery>;
  readonly #closing = new Set<Promise<void>>();
  readonly #sweeper: NodeJS.Timeout;

  constructor({ maxSessions, idleMs }: PoolLimits = { maxSessions: 5000, idleMs: 5 * 60_000 }) {
    this.#slots = new LRUCache({
      max: maxSessions,
      ttl: idleMs,
      updateAgeOnGet: true,
      dispose: (slot) => {
        slot.isKept = false;
        this.#closeIfUnused(slot);
      },
    });
    this.#verdicts = new LRUCache({ max: maxSessions, ttl: 60 * 60_000 });
    this.#sweeper = setInterval(() => this.#slots.purgeStale(), idleMs / 4).unref();
  }

  get size(): number {
    return this.#slots.size;
  }

  lease(request: SessionRequest): Lease {
    const { serverId, key } = request;
    const kept = key === undefined ? undefined : this.#slots.get(key);
    if (kept?.opened?.isUsable === false) this.#verdicts.delete(serverId);
    const slot = kept && kept.opened?.isUsable !== false ? kept : this.#open(request);
    slot.leases++;
    return {
      session: slot.session,
      release: () => {
        slot.leases--;
        this.#closeIfUnused(slot);
      },
    };
  }

  discard(serverOrOwnerId: string): void {
    this.#verdicts.delete(serverOrOwnerId);
    for (const [key, { serverId, ownerId }] of Array.from(this.#slots.entries())) {
      if (serverOrOwnerId === serverId || serverOrOwnerId === ownerId) this.#slots.delete(key);
    }
  }

  async close(): Promise<void> {
    clearInterval(this.#sweeper);
    this.#slots.clear();
    await Promise.all(this.#closing);
  }

  #open({ http, serverId, ownerId, key, options }: SessionRequest): Slot {
    const session = McpSession.open(http, { ...options, prior: this.#verdicts.get(serverId) });
    const slot: Slot = { serverId, ownerId, session, leases: 0, isKept: key !== undefined };
    if (key !== undefined) this.#slots.set(key, slot);
    session.then(
      (opened) => {
        slot.opened = opened;
        if (!this.#verdicts.has(serverId)) this.#verdicts.set(serverId, opened.verdict);
        this.#closeIfUnused(slot);
      },
      () => {
        this.#verdicts.delete(serverId);
        if (key !== undefined && this.#slots.peek(key) === slot) this.#slots.delete(key);
      },
    );
    return slot;
  }

  #closeIfUnused({ opened, isKept, leases, serverId }: Slot): void {
    if (!opened || isKept || leases > 0) return;
    if (!opened.isUsable) this.#verdicts.delete(serverId);
    const closing = opened.close().finally(() => this.#closing.delete(closing));
    this.#closing.add(closing);
  }
}
