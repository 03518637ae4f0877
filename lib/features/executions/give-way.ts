import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';

const BUSY = 0.3;
const REST_MS = 20;

/** For between the batches of long work: it goes on at once on an idle server, and leaves a busy one to its calls. */
export async function giveWay(): Promise<void> {
  const before = performance.eventLoopUtilization();
  await sleep(1);
  if (performance.eventLoopUtilization(before).utilization > BUSY) await sleep(REST_MS);
}
