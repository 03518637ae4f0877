import { Session } from './session';

export type Unlock = () => Promise<void>;

/** Which replicas are running, and what each holds. */
export interface Presence {
  /** How many locks this replica may hold at once. */
  readonly room: number;
  /** Null when another replica has the lock. `onLost` is called if it ends other than by unlocking. */
  lock: (name: string, onLost: () => void) => Promise<Unlock | null>;
  holderOf: (name: string) => Promise<string | undefined>;
  isAlive: (replicaId: string) => Promise<boolean>;
  /** A replica, perhaps this one, has lost all that it held. */
  onDeparture: (listener: () => void) => void;
  close: () => Promise<void>;
}

/** With SQLite there is no other replica. */
export const ALONE: Presence = {
  room: Infinity,
  lock: async () => async () => {},
  holderOf: async () => undefined,
  isAlive: async () => false,
  onDeparture: () => {},
  close: async () => {},
};

const ROLL_CALL_MS = 1000;
const PREFIX = 'patchbay replica ';
const KEY = 'hashtextextended($1, 0)';
const REPLICAS = `SELECT pid, substr(application_name, ${PREFIX.length + 1}) AS id FROM pg_stat_activity
  WHERE datname = current_database() AND starts_with(application_name, '${PREFIX}')`;
const HOLDER = `SELECT id FROM (${REPLICAS}) replicas JOIN pg_locks USING (pid)
  WHERE locktype = 'advisory' AND objsubid = 1 AND (classid::bigint << 32 | objid::bigint) = ${KEY}`;
/** All locks share one table of this size, and when it is full every transaction fails. */
const LOCK_TABLE = `SELECT current_setting('max_locks_per_transaction')::int * current_setting('max_connections')::int AS size`;

/** A replica is alive while its session is, and PostgreSQL frees its advisory locks with it. So nothing has to expire. */
export class PostgresPresence implements Presence {
  readonly #listeners: (() => void)[] = [];
  #session: Session | undefined;
  #present: number[] = [];
  #lockTableSize = 0;
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;

  private constructor(
    private readonly url: string,
    private readonly replicaId: string,
  ) {}

  static async join(url: string, replicaId: string): Promise<Presence> {
    const presence = new PostgresPresence(url, replicaId);
    await presence.#callRoll();
    presence.#keepCallingRoll();
    return presence;
  }

  /** The replicas share half of the table evenly. */
  get room(): number {
    return Math.floor(this.#lockTableSize / 2 / this.#present.length);
  }

  async lock(name: string, onLost: () => void): Promise<Unlock | null> {
    const session = this.#open();
    const [row] = await session.query<{ taken: boolean }>(
      `SELECT pg_try_advisory_lock(${KEY}) AS taken`,
      name,
    );
    if (!row?.taken) return null;
    const forget = session.onEnd(onLost);
    return async () => {
      forget();
      await session.query(`SELECT pg_advisory_unlock(${KEY})`, name).catch(() => void session.end());
    };
  }

  async holderOf(name: string): Promise<string | undefined> {
    return (await this.#open().query<{ id: string }>(HOLDER, name))[0]?.id;
  }

  async isAlive(replicaId: string): Promise<boolean> {
    return (await this.#replicas()).some(({ id }) => id === replicaId);
  }

  onDeparture(listener: () => void): void {
    this.#listeners.push(listener);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    await this.#session?.end();
  }

  #open(): Session {
    if (!this.#session || (this.#session.hasEnded && !this.#isClosed))
      this.#session = new Session(this.url, PREFIX + this.replicaId);
    return this.#session;
  }

  #replicas(): Promise<{ pid: number; id: string }[]> {
    return this.#open().query(REPLICAS);
  }

  /** By process, because a replica that has reconnected has lost its locks too. */
  async #callRoll(): Promise<void> {
    const present = (await this.#replicas()).map(({ pid }) => pid);
    const someoneLeft = this.#present.some((pid) => !present.includes(pid));
    // The size can change only when PostgreSQL restarts, which ends every session.
    if (someoneLeft || this.#present.length === 0)
      this.#lockTableSize = (await this.#open().query<{ size: number }>(LOCK_TABLE))[0]?.size ?? 0;
    this.#present = present;
    if (someoneLeft) for (const listener of this.#listeners) listener();
  }

  /** This also keeps the session from counting as silent, and brings it back after an outage. */
  #keepCallingRoll(): void {
    if (this.#isClosed) return;
    const again = (): void => this.#keepCallingRoll();
    this.#timer = setTimeout(() => void this.#callRoll().then(again, again), ROLL_CALL_MS);
  }
}
