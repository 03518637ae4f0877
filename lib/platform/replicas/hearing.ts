import { EventEmitter, once } from 'node:events';
import type { ConnectionOptions } from 'node:tls';
import { Client } from 'pg';
import type { Logger } from 'pino';
import connect, { type Sql } from 'postgres';
import { StartError } from '../start-error';
import { BEAT_MS, Pulse } from './pulse';

const BEATS = 'patchbay_beats';
const FIRST_ECHO_MS = 15_000;

interface HearingOptions {
  url: string;
  replicaId: string;
  channels: string[];
  log: Logger;
  failures: () => number;
}

/** Listens, and knows whether it hears. Beats leave on a connection of their own, so a busy pool does not delay them. */
export class Hearing extends EventEmitter<{ frame: [frame: string]; gap: []; echo: [] }> {
  readonly #options: HearingOptions;
  readonly #pulse: Pulse;
  readonly #timer: NodeJS.Timeout;
  #sql: Sql;

  constructor(options: HearingOptions) {
    super();
    const { replicaId, log } = options;
    this.#options = options;
    this.#pulse = new Pulse(replicaId, {
      onGap: () => this.emit('gap'),
      onHearing: (isHearing) =>
        isHearing
          ? log.info('This replica hears the others again')
          : log.warn('This replica does not hear the others, and keeps dropping its caches until it does'),
      // The library reconnects when a connection closes, which one behind a failed network never does.
      onDeadConnection: () => {
        void this.#sql.end({ timeout: 0 });
        this.#sql = this.#listen();
      },
    });
    this.#sql = this.#listen();
    this.#timer = setInterval(() => this.#beat(), BEAT_MS);
  }

  async untilHeard(): Promise<void> {
    await once(this, 'echo', { signal: AbortSignal.timeout(FIRST_ECHO_MS) }).catch(() => {
      throw new StartError(
        'No notification arrives through DATABASE_URL, so a revoked key could go on working on this replica. Connect to the primary server directly, or through a pooler in session mode.',
      );
    });
  }

  close(): Promise<void> {
    clearInterval(this.#timer);
    return this.#sql.end({ timeout: 0 });
  }

  #beat(): void {
    // A beat that fails is noticed by its missing echo.
    this.#sql.notify(BEATS, this.#pulse.beat(this.#options.failures())).catch(() => {});
  }

  #listen(): Sql {
    const { url, channels, log } = this.#options;
    // As the pool reads them: the two drivers differ on whether `sslmode=require` checks the certificate.
    const { host, port, user, password, database, ssl } = new Client(url);
    const tls = ssl as boolean | ConnectionOptions;
    const sql = connect({
      host,
      port,
      user,
      password,
      database,
      // A client certificate's key is not enumerable there, and would be lost in a copy.
      ssl: typeof tls === 'object' ? { ...tls, key: tls.key } : tls,
      max: 1,
      max_lifetime: null,
      backoff: () => BEAT_MS / 1000,
      connection: { application_name: 'patchbay bus' },
      onnotice: false,
    });
    const onFrame = (frame: string): void => void this.emit('frame', frame);
    const onBeat = (beat: string): void => {
      if (this.#pulse.hear(beat)) this.emit('echo');
    };
    const onListening = (): void => void this.emit('gap');
    Promise.all(channels.map((channel) => sql.listen(channel, onFrame, onListening)))
      .then(() => sql.listen(BEATS, onBeat))
      .then(() => this.#beat())
      .catch((error: unknown) => log.warn({ err: error }, 'This replica cannot listen to the others'));
    return sql;
  }
}
