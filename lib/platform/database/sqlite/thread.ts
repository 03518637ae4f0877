import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Mutex } from 'async-mutex';
import { packagePath } from '../../package';

/** SQLite blocks its thread, so slow work gets a connection on a thread of its own. One request runs at a time. */
export class DatabaseThread<Request, Result> {
  #worker: Worker | undefined;

  constructor(
    private readonly script: 'reader' | 'writer',
    private readonly databaseFile: string,
    private readonly mutex: Mutex,
  ) {}

  ask(request: Request): Promise<Result> {
    return this.mutex.runExclusive(async () => {
      const worker = (this.#worker ??= this.#start());
      worker.postMessage(request);
      const [answer] = (await once(worker, 'message')) as [{ result: Result } | { failure: string }];
      if ('failure' in answer) throw new Error(answer.failure);
      return answer.result;
    });
  }

  close(): Promise<void> {
    return this.mutex.runExclusive(async () => {
      await this.#worker?.terminate();
      this.#worker = undefined;
    });
  }

  #start(): Worker {
    return new Worker(packagePath(`lib/platform/database/sqlite/${this.script}-thread.mjs`), {
      workerData: this.databaseFile,
      execArgv: [],
    }).once('error', () => (this.#worker = undefined));
  }
}
