// Commits the execution log, so that no call waits for another's sync to disk.
import { parentPort, workerData } from 'node:worker_threads';
import { openCommitter } from './committer.mjs';

const { commit } = openCommitter(workerData);

parentPort?.on('message', (statements) => {
  try {
    parentPort?.postMessage({ result: commit(statements) });
  } catch (error) {
    parentPort?.postMessage({ failure: String(error) });
  }
});
