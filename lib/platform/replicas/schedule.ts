import type { Pool } from 'pg';
import PgBoss from 'pg-boss';
import { scheduleHere, type Job, type Rounds, type Schedule } from '../schedule';
import type { InTurn } from './locks';

const KEPT_SECONDS = 60 * 60;

async function startBoss(pool: Pool, names: string[], { everySeconds, log }: Rounds): Promise<PgBoss> {
  const boss = new PgBoss({
    db: { executeSql: (text, values) => pool.query(text, values) },
    schedule: false,
    maintenanceIntervalSeconds: everySeconds,
    archiveCompletedAfterSeconds: KEPT_SECONDS,
    deleteAfterSeconds: KEPT_SECONDS,
  });
  boss.on('error', (error) => log.error({ err: error }, 'Background upkeep failed'));
  await boss.start();
  try {
    // Stately: one may wait and one may run.
    for (const name of names) await boss.createQueue(name, { name, policy: 'stately' });
    return boss;
  } catch (error) {
    await boss.stop({ graceful: false });
    throw error;
  }
}

/** Every replica offers each job in each round. pg-boss takes one offer, and frees the job of a replica that died. */
export function sharedSchedule(pool: Pool, inTurn: InTurn): Schedule {
  return async (jobs, rounds) => {
    const { everySeconds, longestSeconds } = rounds;
    const offer = {
      singletonSeconds: everySeconds,
      expireInSeconds: longestSeconds + everySeconds,
      retryLimit: 0,
    };
    // Queues that are made at the same time deadlock.
    const start = (): Promise<PgBoss> => inTurn('queues', () => startBoss(pool, Object.keys(jobs), rounds));
    let starting: Promise<PgBoss> | undefined;

    const once =
      (name: string, job: Job): Job =>
      async (signal) => {
        const boss = await (starting ??= start().catch((error: unknown) => {
          starting = undefined;
          throw error;
        }));
        await boss.send(name, {}, offer);
        const [taken] = await boss.fetch(name);
        if (taken) await job(signal).finally(() => boss.complete(name, taken.id));
      };

    await scheduleHere(
      Object.fromEntries(Object.entries(jobs).map(([name, job]) => [name, once(name, job)])),
      rounds,
    );
    await (await starting)?.stop({ graceful: false });
  };
}
