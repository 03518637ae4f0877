import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spawnPatchbay } from '../support/process';
import { expectBooksToAgree } from './books';
import { Load } from './load';
import { emptyStorage, openShop, startCommand } from './shop';

const ROUNDS = Number(process.env.TEST_KILL_ROUNDS ?? 3);
const MOMENTS = fc.sample(
  fc.noBias(fc.record({ calls: fc.integer({ min: 1, max: 200 }), startingMs: fc.nat(1500) })),
  ROUNDS,
);

async function killWhileStarting(storage: Record<string, string>, afterMs: number) {
  const { child, exited, output } = spawnPatchbay(storage);
  await sleep(afterMs);
  child.kill('SIGKILL');
  if ((await exited) !== null) throw new Error(`Patchbay did not start:\n${output()}`);
}

test(
  `after ${ROUNDS} rounds of kill -9 under load, the books agree`,
  { timeout: ROUNDS * 60_000 },
  async () => {
    const storage = await emptyStorage();
    let running = await startCommand(storage);
    const load = new Load(await openShop(running, 100));

    for (const [round, { calls, startingMs }] of MOMENTS.entries()) {
      // At first the calls use up every credit. Later they all go out, so that more are running at the kill.
      load.topUpAmount = round < ROUNDS / 3 ? 10 : 1000;
      load.start(running.url);
      await load.until(calls, 'answered');
      await Promise.all([running.stop('SIGKILL'), load.stop()]);

      if (round % 3 === 2) await killWhileStarting(storage, startingMs);
      running = await startCommand(storage);
      expect((await fetch(`${running.url}/healthz`)).status).toBe(200);
    }

    const books = await expectBooksToAgree(running.api, load);
    const [answered, cutOff, unpaid] = (['answered', 'cut_off', 'unpaid'] as const).map(
      (fate) => load.having(fate).length,
    );
    expect(cutOff).toBeGreaterThan(0);
    expect(load.having('not_sent', 'ran', 'unknown')).toEqual([]);
    process.stdout.write(`${JSON.stringify({ rounds: ROUNDS, answered, cutOff, unpaid, ...books })}\n`);
  },
);
