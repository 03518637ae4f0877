import { Mutex } from 'async-mutex';
import type { Database } from '../client';
import { fundsOf } from '../credit-pool';
import { PrismaClient } from '../generated/client';
import type { Store } from '../open';
import { SerializedSqlite } from './adapter';
import { SqliteLogWriter } from './log-writer';
import { migrate } from './migrate';
import { threadedReader } from './reader';

export function openSqlite(databaseFile: string): Store {
  migrate(databaseFile);
  const writing = new Mutex();
  const db: Database = new PrismaClient({
    adapter: new SerializedSqlite(databaseFile, writing),
    // Transactions queue for the one connection, so a burst of them must be allowed to wait.
    transactionOptions: { maxWait: 60_000, timeout: 60_000 },
  });
  const longReads: Database = new PrismaClient({ adapter: threadedReader(databaseFile) });
  const logWriter = new SqliteLogWriter(databaseFile, writing);
  return {
    db,
    longReads,
    logWriter,
    credits: {
      isShared: false,
      async hold(organizationId, onConnected, decide) {
        await onConnected();
        return decide(fundsOf(await db.creditAccount.findUnique({ where: { organizationId } }), 0));
      },
    },
    postgres: null,
    async close() {
      await logWriter.close();
      await longReads.$disconnect();
      await db.$disconnect();
    },
  };
}
