import type { Logger } from 'pino';
import { upsertExecutions } from '@/lib/platform/database/bulk';
import type { Database } from '@/lib/platform/database/client';
import type { Execution } from '@/lib/platform/database/generated/client';

/** Commits the rows of one turn of the event loop together, so that many calls share one sync to disk. */
export class ExecutionLog {
  readonly #db: Database;
  readonly #log: Logger;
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

  #startGroup(): { rows: Execution[]; committed: Promise<void> } {
    const rows: Execution[] = [];
    const committed = new Promise((resolve) => setImmediate(resolve)).then(async () => {
      this.#open = undefined;
      try {
        await upsertExecutions(this.#db, rows);
      } catch (error) {
        this.#log.error({ err: error, rows: rows.length }, 'The execution log could not be written');
        throw error;
      }
    });
    return { rows, committed };
  }
}
