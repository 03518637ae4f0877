import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { advisoryLocks } from '@/lib/platform/replicas/locks';
import { sidePool } from '@/lib/platform/replicas/pools';
import { sharedSchedule } from '@/lib/platform/replicas/schedule';
import type { Job } from '@/lib/platform/schedule';
import { keepUp } from '@/lib/server/upkeep';
import { addContact } from '../gateway/world';
import { queryPostgres } from '../support/database';
import { startReplicas } from '../support/replicas';
import { addFixture, closedAfterTest, gate } from '../support/suite';
import { startRelay } from './database-relay';

const SOON = { timeout: 20_000 };

function untilTestEnds(work: (signal: AbortSignal) => Promise<unknown>) {
  const stopping = new AbortController();
  const working = work(stopping.signal);
  onTestFinished(async () => {
    stopping.abort();
    await working;
  });
}

async function startWorkers() {
  const { databaseUrl } = closedAfterTest(await startReplicas(0));
  function start(jobs: Record<string, Job>, longestSeconds = 60) {
    const pool = sidePool(databaseUrl, 'jobs', 2);
    const rounds = { everySeconds: 1, longestSeconds, log: pino({ level: 'silent' }) };
    untilTestEnds((signal) =>
      sharedSchedule(pool, advisoryLocks(pool))(jobs, { ...rounds, signal }).then(() => pool.end()),
    );
  }
  return { databaseUrl, start };
}

test('three replicas run a job once a round, while others fail or hang, and none runs beside itself', async () => {
  const { start, databaseUrl } = await startWorkers();
  const runs = { plain: 0, failing: 0, hanging: 0 };
  const release = gate();
  for (let replicas = 0; replicas < 3; replicas++) {
    start({
      failing: () => Promise.reject(new Error(`Run ${++runs.failing} failed`)),
      hanging: () => (runs.hanging++, release.opened),
      plain: async () => runs.plain++,
    });
  }
  onTestFinished(release.open);
  await expect.poll(() => Math.min(runs.plain, runs.failing), SOON).toBeGreaterThanOrEqual(4);

  const { plain, hanging } = runs;
  const [{ rounds }] = await queryPostgres(
    databaseUrl,
    `SELECT count(DISTINCT date_trunc('second', created_on))::int AS rounds FROM pgboss.job WHERE name = 'plain'`,
  );
  expect(plain).toBeLessThanOrEqual(rounds);
  expect(hanging).toBe(1);
});

test('the job of a replica that stopped in the middle is taken over', async () => {
  const { start } = await startWorkers();
  const [begun, release] = [gate(), gate()];
  start({ job: () => (begun.open(), release.opened) }, 1);
  onTestFinished(release.open);
  await begun.opened;
  let runs = 0;
  start({ job: async () => runs++ }, 1);
  await expect.poll(() => runs, SOON).toBeGreaterThan(0);
});

test("a server's health is checked by one replica", async () => {
  const { replicas } = closedAfterTest(await startReplicas(3));
  const { db } = replicas[0].runtime;
  const { server } = await addFixture(replicas[0], [{ name: 'echo' }]);
  await db.tool.updateMany({ data: { checkedAt: new Date(0) } });
  server.requests.length = 0;

  for (const { runtime } of replicas)
    untilTestEnds((signal) => keepUp(runtime, signal, { everySeconds: 1, longestSeconds: 60 }));
  const url = replicas[0].runtime.settings.DATABASE_URL!;
  const finished = `SELECT FROM pgboss.job WHERE name = 'health' AND state = 'completed'`;
  await expect.poll(async () => (await queryPostgres(url, finished)).length, SOON).toBeGreaterThan(1);
  expect(server.received('tools/list')).toHaveLength(1);
  expect(replicas.flatMap(({ logLines }) => logLines).join()).not.toContain('upkeep failed');
});

test("a call that a replica logs without having heard of its contact's erasure is emptied, and no other", async () => {
  const cluster = closedAfterTest(await startReplicas(1));
  const [near] = cluster.replicas;
  const relay = await startRelay(cluster.databaseUrl);
  const far = await cluster.add({ DATABASE_URL: relay.url });
  onTestFinished(() => far.stop().then(() => relay.close()));
  const [arrival, release] = [gate(), gate()];
  const run = async () => (arrival.open(), await release.opened, 'done');
  const { path } = await addFixture(near, [{ name: 'echo' }, { name: 'slow', run }]);
  const [erased, kept] = [await addContact(near), await addContact(near)];
  const call = (name: string, contactId: string) =>
    far.api.post(`${path}/call`, { name, arguments: { said: name }, contactId });
  await call('echo', kept.id);
  const running = call('slow', erased.id);
  await arrival.opened;
  relay.swallow('patchbay bus');
  await near.api.delete(`/contacts/${erased.id}`);
  release.open();
  await running;

  const inputs = async () =>
    (await near.runtime.db.execution.findMany({ orderBy: { id: 'asc' } })).map(({ input }) => input);
  expect(await inputs()).toEqual(['{"said":"echo"}', '{"said":"slow"}']);
  untilTestEnds((signal) => keepUp(near.runtime, signal, { everySeconds: 1, longestSeconds: 60 }));
  await expect.poll(inputs, SOON).toEqual(['{"said":"echo"}', 'null']);
});
