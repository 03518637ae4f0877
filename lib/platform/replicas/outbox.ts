import type { Pool } from 'pg';
import { toFrames } from './frames';

const NOTIFY_ALL =
  'SELECT pg_notify(channel, frame) FROM unnest($1::text[], $2::text[]) AS _(channel, frame)';
const SEND_MS = 10_000;

interface Batch {
  channels: string[];
  frames: string[];
  sent: Promise<void>;
}

/** Sends one batch at a time, which keeps the order, and spares the lock that each NOTIFY takes at its commit. */
export class Outbox {
  /** How many batches may not have gone out. */
  failures = 0;
  #open: Batch | undefined;
  #previous: Promise<unknown> = Promise.resolve();

  constructor(private readonly pool: Pool) {}

  send(channel: string, text: string): Promise<void> {
    const batch = (this.#open ??= this.#startBatch());
    for (const frame of toFrames(text, batch.frames.length)) {
      batch.channels.push(channel);
      batch.frames.push(frame);
    }
    return batch.sent;
  }

  async drain(): Promise<void> {
    await this.#previous;
  }

  #startBatch(): Batch {
    const channels: string[] = [];
    const frames: string[] = [];
    const sent = this.#previous.then(async () => {
      this.#open = undefined;
      const query = { text: NOTIFY_ALL, values: [channels, frames], query_timeout: SEND_MS };
      await this.pool.query(query);
    });
    this.#previous = sent.catch(() => this.failures++);
    return { channels, frames, sent };
  }
}
