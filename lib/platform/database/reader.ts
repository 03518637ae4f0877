import type { SqlDriverAdapterFactory, SqlQuery, SqlResultSet } from '@prisma/driver-adapter-utils';
import { Mutex } from 'async-mutex';
import { withLikeEscape } from './like';
import { DatabaseThread } from './thread';

const readOnly = (): Promise<never> => Promise.reject(new Error('This connection only reads.'));

/** For reads that grow with the data. */
export function threadedReader(databaseFile: string): SqlDriverAdapterFactory {
  const identity = { provider: 'sqlite', adapterName: 'patchbay-reader' } as const;
  const thread = new DatabaseThread<SqlQuery, SqlResultSet>('reader', databaseFile, new Mutex());
  return {
    ...identity,
    connect: async () => ({
      ...identity,
      queryRaw: (sql) => thread.ask(withLikeEscape(sql)),
      executeRaw: readOnly,
      executeScript: readOnly,
      startTransaction: readOnly,
      dispose: () => thread.close(),
    }),
  };
}
