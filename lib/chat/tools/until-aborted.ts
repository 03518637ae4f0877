import { addAbortListener } from 'node:events';

/** Stops waiting when the signal aborts. The work itself goes on, so a slow catalog still fills its cache. */
export function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason));
    void work.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}
