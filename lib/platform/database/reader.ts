import type { SqlDriverAdapterFactory, SqlQuery, SqlResultSet } from '@prisma/driver-adapter-utils';
import { Mutex } from 'async-mutex';
<<<<<<< ours
import { DatabaseThread } from './thread';
=======
import { packagePath } from '../package';
import { withLikeEscape } from './like';
>>>>>>> theirs

const readOnly = (): Promise<never> => Promise.reject(new Error('This connection only reads.'));

/** For reads that grow with the data. */
export function threadedReader(databaseFile: string): SqlDriverAdapterFactory {
  const identity = { provider: 'sqlite', adapterName: 'patchbay-reader' } as const;
<<<<<<< ours
  const thread = new DatabaseThread<SqlQuery, SqlResultSet>('reader', databaseFile, new Mutex());
=======
  const mutex = new Mutex();
  let thread: Worker | undefined;

  async function query(sql: SqlQuery): Promise<SqlResultSet> {
    thread ??= new Worker(packagePath('lib/platform/database/reader-thread.mjs'), {
      workerData: databaseFile,
      execArgv: [],
    }).once('error', () => (thread = undefined));
    thread.postMessage(withLikeEscape(sql));
    const [answer] = (await once(thread, 'message')) as [{ result: SqlResultSet } | { failure: string }];
    if ('failure' in answer) throw new Error(answer.failure);
    return answer.result;
  }

>>>>>>> theirs
  return {
    ...identity,
    connect: async () => ({
      ...identity,
      queryRaw: (sql) => thread.ask(sql),
      executeRaw: readOnly,
      executeScript: readOnly,
      startTransaction: readOnly,
      dispose: () => thread.close(),
    }),
  };
}
