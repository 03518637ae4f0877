import { limitsInMemory, type RateLimits } from '../rate-limits';
import { scheduleHere, type Schedule } from '../schedule';
import { advisoryLocks, LONGEST_TURN_MS, type InTurn } from './locks';
import { sidePool } from './pools';
import { deleteExpiredCounters, prepareCounters, sharedLimits } from './rate-limits';
import { sharedSchedule } from './schedule';

/** What replicas must do together. With SQLite there is one, and it all happens in memory. */
export interface Coordination {
  limits: RateLimits;
  inTurn: InTurn;
  schedule: Schedule;
  /** Waits for the schedule, whose signal must have been given. */
  close: () => Promise<void>;
}

function alone(): Coordination {
  return {
    limits: limitsInMemory(),
    inTurn: (_name, work) => work(),
    schedule: scheduleHere,
    close: async () => {},
  };
}

export async function openCoordination(postgres: { url: string } | null): Promise<Coordination> {
  if (!postgres) return alone();
  const pool = sidePool(postgres.url, 'limits and jobs', 3);
  const lockPool = sidePool(postgres.url, 'locks', 4, 2 * LONGEST_TURN_MS);
  const inTurn = advisoryLocks(lockPool);
  let scheduled = Promise.resolve();
  const close = async (): Promise<void> => {
    await Promise.allSettled([scheduled]);
    await Promise.all([pool.end(), lockPool.end()]);
  };

  await inTurn('counters', () => prepareCounters(pool)).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return {
    limits: sharedLimits(pool),
    inTurn,
    schedule: (jobs, rounds) =>
      (scheduled = sharedSchedule(pool, inTurn)(
        { ...jobs, counters: () => deleteExpiredCounters(pool) },
        rounds,
      )),
    close,
  };
}
