import { expect, test, vi } from 'vitest';
import { startInstance } from '../support/instance';
import { addFixture, closedAfterTest, gate, sharedInstance } from '../support/suite';
import { addCustomer, ledgerOf, provenBalance, sumOf } from './world';

const instance = sharedInstance();
const times = <Result>(length: number, run: (index: number) => Promise<Result>) =>
  Promise.all(Array.from({ length }, (_, index) => run(index)));
const counted = (answers: { status: number }[], wanted: number) =>
  answers.filter(({ status }) => status === wanted).length;

test('500 calls at once against a balance of 100 send exactly 100', async () => {
  const { api, call, server } = await addCustomer(instance, { enforced: true, balance: 100 });
  const answers = await times(500, (index) => call(index % 2 ? 'get_order' : 'create_order'));
  expect([counted(answers, 200), counted(answers, 402)]).toEqual([100, 400]);
  expect(server.received('tools/call')).toHaveLength(100);
  expect(await provenBalance(api)).toBe(0);
  expect((await api.get('/usage')).body).toMatchObject({ calls: 100, credits: 100 });
  expect((await api.get('/executions?status=refused')).body.count).toBe(400);
});

test('reads and writes have their own price, and a call that cannot be paid is refused and logged', async () => {
  const prices = { enforced: true, balance: 10, readPrice: 2, writePrice: 5 };
  const { api, call, executions, server, set, topUp } = await addCustomer(instance, prices);
  await call('create_order');
  await call('get_order');
  const refused = await call('create_order');
  expect([refused.status, refused.body.code]).toEqual([402, 'INSUFFICIENT_CREDITS']);
  expect(server.received('tools/call')).toHaveLength(2);
  expect(await executions()).toMatchObject([
    { status: 'refused', category: 'write', credits: 0, error: expect.stringMatching(/credit/i) },
    { status: 'ok', category: 'read', credits: 2 },
    { status: 'ok', category: 'write', credits: 5 },
  ]);
  expect(await provenBalance(api)).toBe(3);

  await topUp(2);
  expect((await call('create_order')).status).toBe(200);
  await set({ readPrice: 0 });
  expect((await call('get_order')).status).toBe(200);
  expect(await provenBalance(api)).toBe(0);
  expect((await api.get('/usage')).body).toMatchObject({ reads: 2, writes: 2, credits: 12 });
});

test('a call that fails, or answers isError, costs nothing and leaves its credit for the next', async () => {
  const { api, call, executions, server } = await addCustomer(instance, { enforced: true, balance: 1 });
  await call('get_missing');
  await call('get_broken');
  await call('get_nothing_listed');
  server.intercept(({ message }, response) => message?.method === 'tools/call' && response.destroy());
  await call('create_order');
  server.intercept(undefined);
  expect((await executions()).map(({ status, credits }) => [status, credits])).toEqual([
    ['unknown', 0],
    ['refused', 0],
    ['failed', 0],
    ['tool_error', 0],
  ]);
  expect(await provenBalance(api)).toBe(1);
  expect((await api.get('/usage')).body.calls).toBe(0);
  expect((await call('get_order')).status).toBe(200);
});

test('a retried call counts once', async () => {
  const { api, call, executions, server } = await addCustomer(instance, { enforced: true, balance: 1 });
  server.intercept(
    ({ message }, response) =>
      message?.method === 'tools/call' && server.received('tools/call').length === 1 && response.destroy(),
  );
  await call('get_order');
  expect(await executions()).toMatchObject([{ status: 'ok', retryCount: 1, credits: 1 }]);
  expect(await provenBalance(api)).toBe(0);
  expect((await api.get('/usage')).body).toMatchObject({ calls: 1, credits: 1 });
});

test.each([undefined, { balance: 1, writePrice: 9 }])(
  'without enforcement (%o), usage is counted and nothing is charged',
  async (credits) => {
    const { api, call } = await addCustomer(instance, credits);
    for (const name of ['get_order', 'get_order', 'create_order']) await call(name);
    expect((await api.get('/usage')).body).toMatchObject({ reads: 2, writes: 1, credits: 0 });
    expect(await provenBalance(api)).toBe(credits?.balance ?? 0);
  },
);

test('top-ups that race with calls are neither lost nor spent twice', async () => {
  const { api, call, server, topUp } = await addCustomer(instance, { enforced: true, balance: 10 });
  const callers = times(10, async () => {
    for (let round = 0; round < 15; round += 1) await call('get_order');
  });
  for (let round = 0; round < 20; round += 1) expect((await topUp(3)).status).toBe(201);
  await callers;
  const sent = server.received('tools/call').length;
  expect(await provenBalance(api)).toBe(70 - sent);
  await times(80, () => call('get_order'));
  expect(server.received('tools/call')).toHaveLength(70);
  expect(await provenBalance(api)).toBe(0);
});

test('adjustments that race with calls keep the ledger, the log and the totals in step', async () => {
  const { api, call, executions, set } = await addCustomer(instance, { enforced: true, writePrice: 3 });
  const callers = times(10, async (index) => {
    for (let round = 0; round < 10; round += 1) await call(index % 2 ? 'get_order' : 'create_order');
  });
  for (let round = 0; round < 30; round += 1)
    expect((await set({ balance: (round * 7) % 20 })).status).toBe(200);
  await callers;
  expect(await provenBalance(api)).toBeGreaterThanOrEqual(0);
  const charged = sumOf(await executions(), 'credits');
  const usageEntries = (await ledgerOf(api)).filter(({ kind }) => kind === 'usage');
  expect(sumOf(usageEntries, 'amount') + charged).toBe(0);
  expect((await api.get('/usage')).body.credits).toBe(charged);
});

test('a balance that is taken away while calls run does not go below zero', async () => {
  const { open, opened } = gate();
  const slow = { name: 'get_slowly', run: () => opened.then(() => 'Done') };
  const { api, call, executions, server, set } = await addCustomer(instance, { enforced: true, balance: 5 }, [
    slow,
  ]);
  const running = times(5, () => call('get_slowly'));
  await vi.waitUntil(() => server.received('tools/call').length === 5, 20_000);
  await set({ balance: 2 });
  expect((await call('get_order')).status).toBe(402);
  open();
  expect(counted(await running, 200)).toBe(5);
  expect(await provenBalance(api)).toBe(0);
  expect(sumOf(await executions(), 'credits')).toBe(5);
  expect((await ledgerOf(api)).filter(({ actorName }) => actorName === null)).toMatchObject([
    { kind: 'adjustment', amount: 3 },
    { kind: 'usage', amount: -5 },
  ]);
});

test('a restart keeps the balance, the ledger and the totals', async () => {
  const first = closedAfterTest(await startInstance());
  await first.api.patch('/credits', { enforced: true, balance: 3 });
  const { call, path } = await addFixture(first, [{ name: 'get_order' }]);
  await times(2, () => call('get_order'));
  await first.stop();

  const { api } = closedAfterTest(await startInstance({ PATCHBAY_DATA_DIR: first.dataDirectory }));
  expect(await provenBalance(api)).toBe(1);
  const answers = await times(3, () => api.post(`${path}/call`, { name: 'get_order' }));
  expect([counted(answers, 200), counted(answers, 402)]).toEqual([1, 2]);
  expect(await provenBalance(api)).toBe(0);
  expect((await api.get('/usage')).body).toMatchObject({ calls: 3, credits: 3 });
});
