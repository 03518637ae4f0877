import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Runtime } from '@/lib/features/runtime';
import { messageOf } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import { outageOf, type Outage } from '@/lib/platform/outage';

/** Under the time that the pool waits for a connection. */
const PATIENCE_MS = 4000;
/** A replica that hears nothing reports a gap every 750 ms. */
const GAPS_OF_DEAFNESS = 3;
/** More than a few executions take, since a full disk may still have room for a small row. */
const TRIAL_BYTES = 192 * 1024;
/** Anyone may ask for a check, and a write costs a sync to disk. */
const WRITE_EVERY_MS = 5000;
const NO_ANSWER = new Error(`The database gave no answer in ${PATIENCE_MS / 1000} s.`);

/** Finds out whether the database works: when asked, and when the replicas' heartbeat has missed something. */
export class StorageWatch {
  /** Neither a query nor the heartbeat gets an answer. A query alone may just be waiting for a busy pool. */
  isHanging = false;
  #gaps = 0;
  #checking: Promise<Outage | undefined> | undefined;
  #problem: string | undefined;
  #outlivedFailure: unknown;
  #wroteAt = -Infinity;

  constructor(
    private readonly runtime: Pick<Runtime, 'db' | 'calls' | 'bus' | 'log'>,
    private readonly stopping: AbortSignal,
  ) {
    const forget = runtime.bus.onGap(() => {
      this.#gaps++;
      void this.check({ writing: false });
    });
    stopping.addEventListener('abort', forget);
  }

  /** Those who ask meanwhile share one check. While the database hangs, each check is followed by another. */
  check({ writing }: { writing: boolean }): Promise<Outage | undefined> {
    return (this.#checking ??= this.#examine(writing).finally(() => {
      this.#checking = undefined;
      if (this.isHanging && !this.stopping.aborted) void this.check({ writing: false });
    }));
  }

  async #examine(writing: boolean): Promise<Outage | undefined> {
    const gaps = this.#gaps;
    const done = new AbortController();
    const error = await Promise.race([
      this.#try(writing).catch((failure: unknown) => failure),
      sleep(PATIENCE_MS, NO_ANSWER, { signal: done.signal, ref: false }),
    ]);
    done.abort();
    this.isHanging = error === NO_ANSWER && this.#gaps - gaps >= GAPS_OF_DEAFNESS;
    this.#report(error);
    return error ? (outageOf(error) ?? 'unreachable') : undefined;
  }

  /** A full disk can still be read, so only a write shows that all is well. */
  async #try(writing: boolean): Promise<void> {
    const { db, calls } = this.runtime;
    const failure = calls.logFailure;
    const isSuspect = failure !== undefined && failure !== this.#outlivedFailure;
    await db.instanceValue.count();
    if (!isSuspect && !(writing && performance.now() - this.#wroteAt > WRITE_EVERY_MS)) return;

    const value = isSuspect ? randomBytes(TRIAL_BYTES).toString('base64') : '';
    await db.instanceValue.createMany({ data: [{ key: newId('trial'), value }] });
    await db.instanceValue.deleteMany({ where: { key: { startsWith: 'trial' } } });
    this.#outlivedFailure = failure;
    this.#wroteAt = performance.now();
  }

  #report(error: unknown): void {
    const problem = error ? messageOf(error) : undefined;
    if (problem === this.#problem || this.stopping.aborted) return;
    this.#problem = problem;
    if (error) this.runtime.log.error({ err: error }, 'The database is out of service');
    else this.runtime.log.info('The database is in service again');
  }
}
