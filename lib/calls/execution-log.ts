import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import type { Execution } from '@/lib/platform/database/generated/client';
import type { LogWriter } from '@/lib/platform/database/log-writer';
import type { Metrics } from '@/lib/platform/monitoring/metrics';
import type { Meter } from './meter';
import { totalsOf } from './totals';

/** What is left of an erased contact's call. */
export const ERASED = { input: 'null', output: null, error: null, inputCut: false, outputCut: false };

interface Group {
  rows: Execution[];
  ended: Execution[];
  committed: Promise<void>;
  /** Set while it waits for more rows. */
  stopWaiting?: () => void;
}

const GATHERING_MS = 1;
/** Of the running calls. Waiting for all would leave the processor idle during each commit. */
const SHARE = 0.7;

/** Rows that arrive while one group is being committed form the next, so that many calls share one sync to disk. */
export class ExecutionLog {
  // An hour outlasts any call that was running at the erasure, retries included.
  readonly #erased = new LRUCache<string, true>({ max: 100_000, ttl: 60 * 60_000 });
  /** How many calls are running. The pipeline keeps count. */
  running = 0;
  /** Why the last commit failed, if it did. */
  failure: unknown;
  #open: Group | undefined;
  #previous: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly writer: LogWriter,
    private readonly meter: Meter,
    private readonly log: Logger,
    private readonly metrics: Metrics,
  ) {}

  /** Resolves once the row is on disk. Writing an id again replaces its row, and only the last counts towards the totals. */
  write(row: Execution, hasEnded: boolean): Promise<void> {
    const group = (this.#open ??= this.#startGroup());
    group.rows.push(row);
    if (hasEnded) group.ended.push(row);
    if (this.#isWorthCommitting(group)) group.stopWaiting?.();
    return group.committed;
  }

  /** Calls that are still running for this contact will be logged without their content. */
  erase(contactId: string): void {
    this.#erased.set(contactId, true);
  }

  #startGroup(): Group {
    const group: Group = {
      rows: [],
      ended: [],
      committed: this.#previous.then(() => this.#gather(group)).then(() => this.#commit(group)),
    };
    this.#previous = group.committed.then(
      () => (this.failure = undefined),
      (error: unknown) => {
        this.failure = error;
        this.log.error({ err: error, rows: group.rows.length }, 'The execution log could not be written');
      },
    );
    return group;
  }

  #isWorthCommitting({ rows }: Group): boolean {
    return rows.length >= this.running * SHARE;
  }

  /** A commit costs as much as several calls, so it waits a moment for those that may be about to end. */
  #gather(group: Group): Promise<void> | undefined {
    if (this.#isWorthCommitting(group)) return undefined;
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, GATHERING_MS);
      group.stopWaiting = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  async #commit({ rows, ended }: Group): Promise<void> {
    this.#open = undefined;
    const executions = rows.map((row) =>
      row.contactId && this.#erased.has(row.contactId) ? { ...row, ...ERASED } : row,
    );
    const group = { executions, ...totalsOf(ended) };
    await this.metrics.committing(ended, () =>
      this.meter.charging(group.charges, () => this.writer.commit(group, this.running <= 1)),
    );
  }
}
