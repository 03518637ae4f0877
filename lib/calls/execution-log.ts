import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import { upsertExecutions } from '@/lib/platform/database/bulk';
import type { Database } from '@/lib/platform/database/client';
import type { Execution } from '@/lib/platform/database/generated/client';

/** What is left of an erased contact's call. */
export const ERASED = { input: 'null', output: null, error: null, inputCut: false, outputCut: false };

/** Commits the rows of one turn of the event loop together, so that many calls share one sync to disk. */
export class ExecutionLog {
  readonly #db: Database;
  readonly #log: Logger;
  // An hour outlasts any call that was running at the erasure, retries included.
  readonly #erased = new LRUCache<string, true>({ max: 100_000, ttl: 60 * 60_000 });
  #open: { rows: Execution[]; committed: Promise<void> } | undefined;

  constructor(db: Database, log: Logger) {
    this.#db = db;
    this.#log = log;
  }

  /** Resolves once the row is on disk. Writing an id again replaces its row. */
  write(row: Execution): Promise<void> {
    this.#open ??= this.#startGroup();
    this.#open.rows.push(row);
    return this.#open.committed;
  }

  /** Calls that are still running for this contact will be logged without their content. */
  erase(contactId: string): void {
    this.#erased.set(contactId, true);
  }

  #startGroup(): { rows: Execution[]; committed: Promise<void> } {
    const rows: Execution[] = [];
    const committed = new Promise((resolve) => setImmediate(resolve)).then(async () => {
      this.#open = undefined;
      try {
        await upsertExecutions(
          this.#db,
          rows.map((row) => (row.contactId && this.#erased.has(row.contactId) ? { ...row, ...ERASED } : row)),
        );
      } catch (error) {
        this.#log.error({ err: error, rows: rows.length }, 'The execution log could not be written');
        throw error;
      }
    });
    return { rows, committed };
  }
}
