import { expect, test, vi } from 'vitest';
import { startInstance, type Instance } from '../support/instance';
import { restClient } from '../support/rest-client';
import { addFixture, closedAfterTest, gate } from '../support/suite';
import { provenBalance } from '../usage/world';

/** Two replicas, and one tool whose `get_slowly` waits for `finish`. */
async function replicasWith(credits: object) {
  const first = closedAfterTest(await startInstance());
  const second = closedAfterTest(await startInstance({ PATCHBAY_DATA_DIR: first.dataDirectory }));
  const { open: finish, opened } = gate();
  const { server, path } = await addFixture(first, [
    { name: 'get_order' },
    { name: 'create_order' },
    { name: 'get_broken', run: () => Promise.reject(new Error('Broken')) },
    { name: 'get_slowly', run: () => opened.then(() => ({ content: [] })) },
  ]);
  await first.api.patch('/credits', { enforced: true, ...credits });
  const call = async ({ url }: Instance, name = 'get_order') =>
    (await restClient(url).post(`${path}/call`, { name, arguments: {} })).status;
  const holds = () => first.runtime.db.creditHold.findMany();
  return { first, second, server, call, finish, holds };
}

test.each([100, 1200])(
  'calls at once on two replicas spend a balance of %i, and no more',
  async (balance) => {
    const { first, second, server, call } = await replicasWith({ balance, readPrice: 4, writePrice: 4 });
    const affordable = balance / 4;
    const statuses = await Promise.all(
      Array.from({ length: affordable + 150 }, (_, index) =>
        call(index % 2 ? first : second, index % 3 ? 'get_order' : 'create_order'),
      ),
    );
    expect(statuses.filter((status) => status === 200)).toHaveLength(affordable);
    expect(statuses.filter((status) => status === 402)).toHaveLength(150);
    expect(server.received('tools/call')).toHaveLength(affordable);
    expect(await provenBalance(first.api)).toBe(0);
    expect((await first.api.get('/credits/ledger?kind=adjustment')).body.count).toBe(1);
    expect((await second.api.get('/usage')).body).toMatchObject({ calls: affordable, credits: balance });
  },
);

test('the last credit goes to either replica, as soon as a call that failed has been answered', async () => {
  const { first, second, call } = await replicasWith({ balance: 1 });
  for (const replica of [first, second, first]) expect(await call(replica, 'get_broken')).toBe(502);
  expect([await call(second), await call(first)]).toEqual([200, 402]);
});

test("a running call's price is kept from the other replica for as long as it runs", async () => {
  const { first, second, server, call, finish, holds } = await replicasWith({ balance: 1 });
  const running = call(first, 'get_slowly');
  await vi.waitFor(() => expect(server.received('tools/call')).toHaveLength(1), 10_000);
  const [{ expiresAt }] = await holds();
  await vi.waitFor(async () => expect(+(await holds())[0].expiresAt).toBeGreaterThan(+expiresAt), 10_000);
  expect(await call(second)).toBe(402);
  finish();
  expect(await running).toBe(200);
  expect(await provenBalance(second.api)).toBe(0);
});

test('a replica hands back its spare credits when it is idle, and when it stops', async () => {
  const { first, second, call, holds } = await replicasWith({ balance: 1_000_000 });
  await call(first);
  await vi.waitFor(async () => expect(await holds()).toEqual([]), 10_000);
  await call(second);
  await second.stop();
  expect(await holds()).toEqual([]);
  expect(await provenBalance(first.api)).toBe(999_998);
});

test('what a dead replica held comes back once its hold has lapsed', async () => {
  const { first, call, holds } = await replicasWith({ balance: 1 });
  const { db } = first.runtime;
  const { organizationId } = await db.creditAccount.findFirstOrThrow();
  const expiresAt = new Date(Date.now() + 60_000);
  await db.creditHold.create({ data: { organizationId, replicaId: 'dead', credits: 1, expiresAt } });
  expect(await call(first)).toBe(402);
  await db.creditHold.updateMany({ data: { expiresAt: new Date(Date.now() - 1000) } });
  expect(await call(first)).toBe(200);
  expect(await holds()).not.toContainEqual(expect.objectContaining({ replicaId: 'dead' }));
});

test('a balance that is taken away on one replica stops the calls of the other', async () => {
  const { first, second, call } = await replicasWith({ balance: 1_000_000 });
  await call(second);
  await first.api.patch('/credits', { balance: 0 });
  await vi.waitFor(async () => expect(await call(second)).toBe(402), 10_000);
  expect(await provenBalance(first.api)).toBe(0);
});

test("a replica's credits and its log do not wait for a pool that other requests have filled", async () => {
  const instance = closedAfterTest(await startInstance({ PATCHBAY_DATABASE_CONNECTIONS: '2' }));
  const { call } = await addFixture(instance, [{ name: 'get_order' }]);
  await instance.api.patch('/credits', { enforced: true, balance: 1_000_000 });
  const { db } = instance.runtime;
  const callUntil = async (isDone: () => Promise<boolean>) => {
    do expect((await call('get_order')).status).toBe(200);
    while (!(await isDone()));
  };
  await callUntil(async () => true);

  const busy = gate();
  const requests = [1, 2].map(() => db.$transaction(() => busy.opened));
  try {
    // Until the hold's renewal is waiting for a connection, and once more.
    const WAITING = /patchbay_database_waiting\{pool="queries"\} [1-9]/;
    await callUntil(async () => WAITING.test((await instance.runtime.metrics.scrape()).text));
    await callUntil(async () => true);
  } finally {
    busy.open();
    await Promise.all(requests);
  }
  expect(await provenBalance(instance.api)).toBeLessThan(1_000_000);
});
