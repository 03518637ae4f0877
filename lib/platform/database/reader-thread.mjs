// Runs queries on a read-only connection. It is plain JavaScript because a worker is loaded unbundled.
import { parentPort, workerData } from 'node:worker_threads';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';

const adapter = await new PrismaBetterSqlite3({ url: `file:${workerData}`, readonly: true }).connect();

parentPort?.on('message', (query) => {
  adapter.queryRaw(query).then(
    (result) => parentPort?.postMessage({ result }),
    (error) => parentPort?.postMessage({ failure: String(error) }),
  );
});
