import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';

/** Does what is due, and stops early at the signal. What it leaves is due again in the next round. */
export type Job = (signal: AbortSignal) => Promise<unknown>;

export interface Rounds {
  everySeconds: number;
  /** A job is told to stop after this long. */
  longestSeconds: number;
  log: Logger;
  signal: AbortSignal;
}

/** Runs each job once a round until the signal, never beside itself and never held up by another. */
export type Schedule = (jobs: Record<string, Job>, rounds: Rounds) => Promise<void>;

async function runJob(name: string, job: Job, { longestSeconds, log, signal }: Rounds): Promise<void> {
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  const timer = setTimeout(stop, longestSeconds * 1000).unref();
  signal.addEventListener('abort', stop);
  try {
    if (!signal.aborted) await job(stopping.signal);
  } catch (error) {
    if (!stopping.signal.aborted) log.error({ err: error, job: name }, 'Background upkeep failed');
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', stop);
  }
}

export const scheduleHere: Schedule = async (jobs, rounds) => {
  const { everySeconds, signal } = rounds;
  const repeat = async ([name, job]: [string, Job]): Promise<void> => {
    while (await sleep(everySeconds * 1000, true, { signal }).catch(() => false))
      await runJob(name, job, rounds);
  };
  await Promise.all(Object.entries(jobs).map(repeat));
};
