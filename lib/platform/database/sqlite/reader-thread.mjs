// Runs queries on a read-only connection. It is plain JavaScript because a worker is loaded unbundled.
import { constants, getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';

// Calls go first when cores are short. Only on Linux is a priority the thread's own, and not the process's.
if (process.platform === 'linux') setPriority(Math.min(getPriority() + 5, constants.priority.PRIORITY_LOW));

const adapter = await new PrismaBetterSqlite3({ url: `file:${workerData}`, readonly: true }).connect();

parentPort?.on('message', (query) => {
  adapter.queryRaw(query).then(
    (result) => parentPort?.postMessage({ result }),
    (error) => parentPort?.postMessage({ failure: String(error) }),
  );
});
