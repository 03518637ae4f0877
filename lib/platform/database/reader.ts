import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { SqlDriverAdapterFactory, SqlQuery, SqlResultSet } from '@prisma/driver-adapter-utils';
import { Mutex } from 'async-mutex';
import { packagePath } from '../package';

const readOnly = (): Promise<never> => Promise.reject(new Error('This connection only reads.'));

/** SQLite blocks its thread for a whole query, so reads that grow with the data run on a thread of their own. */
export function threadedReader(databaseFile: string): SqlDriverAdapterFactory {
  const identity = { provider: 'sqlite', adapterName: 'patchbay-reader' } as const;
  const mutex = new Mutex();
  let thread: Worker | undefined;

  async function query(sql: SqlQuery): Promise<SqlResultSet> {
    thread ??= new Worker(packagePath('lib/platform/database/reader-thread.mjs'), {
      workerData: databaseFile,
      execArgv: [],
    }).once('error', () => (thread = undefined));
    thread.postMessage(sql);
    const [answer] = (await once(thread, 'message')) as [{ result: SqlResultSet } | { failure: string }];
    if ('failure' in answer) throw new Error(answer.failure);
    return answer.result;
  }

  return {
    ...identity,
    connect: async () => ({
      ...identity,
      queryRaw: (sql) => mutex.runExclusive(() => query(sql)),
      executeRaw: readOnly,
      executeScript: readOnly,
      startTransaction: readOnly,
      dispose: () =>
        mutex.runExclusive(async () => {
          await thread?.terminate();
          thread = undefined;
        }),
    }),
  };
}
