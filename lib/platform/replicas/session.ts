import { Mutex } from 'async-mutex';
import pg from 'pg';

/** PostgreSQL ends the session of a replica that has hung, or whose machine has gone, after this long. */
const SILENCE_MS = 15_000;
/** Shorter, so that a replica that is cut off lets go of its work before another can take it. */
const PATIENCE_MS = 10_000;

/** One connection that is kept for what PostgreSQL ties to it. It never reconnects, and must be used every few seconds. */
export class Session {
  readonly #client: pg.Client;
  readonly #turns = new Mutex();
  readonly #ending = new Set<() => void>();
  readonly #ready: Promise<unknown>;
  hasEnded = false;

  constructor(url: string, name: string) {
    const client = new pg.Client({
      connectionString: url,
      connectionTimeoutMillis: PATIENCE_MS,
      query_timeout: PATIENCE_MS,
    });
    this.#client = client.on('error', () => void this.end());
    this.#ready = client
      .connect()
      .then(() =>
        client.query(
          `SELECT set_config('application_name', $1, false), set_config('idle_session_timeout', $2, false)`,
          [name, SILENCE_MS],
        ),
      );
    this.#ready.catch(() => this.end());
  }

  async query<Row extends pg.QueryResultRow>(text: string, ...values: string[]): Promise<Row[]> {
    await this.#ready;
    try {
      return (await this.#turns.runExclusive(() => this.#client.query<Row>(text, values))).rows;
    } catch (error) {
      // Unless PostgreSQL itself refused, nobody knows what the session holds now.
      if (!(error instanceof pg.DatabaseError)) void this.end();
      throw error;
    }
  }

  /** Answers how to stop listening. */
  onEnd(listener: () => void): () => void {
    if (this.hasEnded) listener();
    this.#ending.add(listener);
    return () => void this.#ending.delete(listener);
  }

  async end(): Promise<void> {
    if (this.hasEnded) return;
    this.hasEnded = true;
    for (const listener of this.#ending) listener();
    await this.#client.end();
  }
}
