import assert from 'node:assert/strict';
import type { SqlDriverAdapterFactory, SqlQuery, SqlResultSet } from '@prisma/driver-adapter-utils';
import { Mutex, Semaphore } from 'async-mutex';
import { withLikeEscape } from './like';
import { DatabaseThread } from './thread';

/** A list takes two, for its count and its page, and leaves one for whoever comes meanwhile. */
const THREADS = 3;

const readOnly = (): Promise<never> => Promise.reject(new Error('This connection only reads.'));

/** For reads that grow with the data. */
export function threadedReader(databaseFile: string): SqlDriverAdapterFactory {
  const identity = { provider: 'sqlite', adapterName: 'patchbay-reader' } as const;
  // A thread starts with its first query, so one that is never needed costs nothing.
  const readers = Array.from({ length: THREADS }, () => new Mutex()).map((mutex) => ({
    mutex,
    thread: new DatabaseThread<SqlQuery, SqlResultSet>('reader', databaseFile, mutex),
  }));
  const turns = new Semaphore(THREADS);
  const ask = (query: SqlQuery): Promise<SqlResultSet> =>
    turns.runExclusive(() => {
      const idle = readers.find(({ mutex }) => !mutex.isLocked());
      assert(idle, 'There are as many turns as threads.');
      return idle.thread.ask(query);
    });
  return {
    ...identity,
    connect: async () => ({
      ...identity,
      queryRaw: (sql) => ask(withLikeEscape(sql)),
      executeRaw: readOnly,
      executeScript: readOnly,
      startTransaction: readOnly,
      dispose: () =>
        turns.runExclusive(async () => {
          await Promise.all(readers.map(({ thread }) => thread.close()));
        }, THREADS),
    }),
  };
}
