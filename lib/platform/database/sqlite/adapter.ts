import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import type { Mutex } from 'async-mutex';
import { withLikeEscape } from './like';

type Adapter = Awaited<ReturnType<PrismaBetterSqlite3['connect']>>;

/**
 * The stock adapter has one connection, so a plain query made while another request's transaction is open
 * runs inside that transaction and is rolled back with it. Here one mutex is held by each plain query and
 * by each whole transaction.
 */
export class SerializedSqlite extends PrismaBetterSqlite3 {
  constructor(
    databaseFile: string,
    private readonly mutex: Mutex,
  ) {
    super({ url: `file:${databaseFile}` });
  }

  override async connect(): Promise<Adapter> {
    const adapter = await super.connect();
    await adapter.executeScript(
      'PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON',
    );
    const { mutex } = this;

    return {
      provider: adapter.provider,
      adapterName: adapter.adapterName,
      queryRaw: (query) => mutex.runExclusive(() => adapter.queryRaw(withLikeEscape(query))),
      executeRaw: (query) => mutex.runExclusive(() => adapter.executeRaw(query)),
      executeScript: (script) => mutex.runExclusive(() => adapter.executeScript(script)),
      dispose: () => mutex.runExclusive(() => adapter.dispose()),
      async startTransaction(isolationLevel) {
        const release = await mutex.acquire();
        try {
          const transaction = await adapter.startTransaction(isolationLevel);
          const commit = transaction.commit.bind(transaction);
          const rollback = transaction.rollback.bind(transaction);
          transaction.commit = () => commit().finally(release);
          transaction.rollback = () => rollback().finally(release);
          return transaction;
        } catch (error) {
          release();
          throw error;
        }
      },
    };
  }
}
