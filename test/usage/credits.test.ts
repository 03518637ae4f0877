import { expect, test } from 'vitest';
import { lastDays } from '@/lib/features/usage/days';
import { restClient } from '../support/rest-client';
import { sharedInstance } from '../support/suite';
import { addCustomer, ledgerOf, provenBalance } from './world';

const instance = sharedInstance();
const MOST = 2 ** 31 - 1;

test('the operator changes only what they give, and each change of balance is in the ledger', async () => {
  const { api } = instance;
  const fresh = { enforced: false, balance: 0, readPrice: 1, writePrice: 1 };
  expect((await api.get('/credits')).body).toEqual(fresh);
  expect((await api.patch('/credits', { writePrice: 5 })).body).toEqual({ ...fresh, writePrice: 5 });

  const topUp = await api.post('/credits/top-ups', { amount: 100, note: ' Invoice 7\n' });
  expect([topUp.status, topUp.body]).toMatchObject([201, { amount: 100, note: 'Invoice 7', balance: 100 }]);
  await api.patch('/credits', { enforced: true, balance: 40, note: 'Refund' });
  const read = (await api.get('/credits')).body;
  expect(read).toEqual({ enforced: true, balance: 40, readPrice: 1, writePrice: 5 });
  expect((await api.patch('/credits', read)).body).toEqual(read);

  expect(await ledgerOf(api)).toMatchObject([
    { kind: 'adjustment', amount: -60, note: 'Refund', actorName: expect.any(String) },
    { kind: 'top_up', amount: 100, id: topUp.body.id },
  ]);
  expect((await api.get('/credits/ledger?kind=top_up')).body.count).toBe(1);
  expect((await api.get('/credits/ledger?to=2020-01-01')).body.count).toBe(0);
});

test("an owner reads their credits and cannot change them, and the operator's changes are in their trail", async () => {
  const before = (await instance.api.get('/audit-events')).text;
  const { api, organizationId, topUp } = await addCustomer(instance, { enforced: true });
  await topUp(25);
  expect((await api.patch('/credits', { enforced: false })).status).toBe(403);
  expect((await api.post('/credits/top-ups', { amount: 1 })).status).toBe(403);
  expect(await provenBalance(api)).toBe(25);
  expect((await api.get('/audit-events?action=credits')).body.results).toMatchObject([
    { action: 'credits.topped_up', details: { amount: 25, balance: 25 } },
    { action: 'credits.updated', details: { enforced: true } },
  ]);
  expect((await instance.api.get('/audit-events')).text).toBe(before);

  const path = `/organizations/${organizationId}/credits`;
  expect((await instance.api.get(path)).body.balance).toBe(25);
  expect((await instance.api.get(`${path}/ledger`)).body.results).toEqual(await ledgerOf(api));
  const { results } = (await instance.api.get('/organizations')).body;
  expect(results.find(({ id }: any) => id === organizationId).credits.balance).toBe(25);
  expect((await instance.api.post('/organizations/org_none/credits/top-ups', { amount: 1 })).status).toBe(
    404,
  );
});

test('a tester sees the balance, but not the ledger or the contacts', async () => {
  const { key } = await instance.api.create('/api-keys', { name: 'Tester', role: 'tester' });
  const statuses = ['/credits', '/usage', '/credits/ledger', '/usage/contacts'].map(
    async (path) => (await restClient(instance.url, key).get(path)).status,
  );
  expect(await Promise.all(statuses)).toEqual([200, 200, 403, 403]);
});

test.each([-1, 1.5, MOST + 1, 1e30, 'many', null])('%s is no balance, price or amount', async (value) => {
  const { api, set, topUp } = await addCustomer(instance, { balance: 7 });
  for (const field of ['balance', 'readPrice', 'writePrice']) {
    const { status, body } = await set({ enforced: true, [field]: value });
    expect([status, body.data.fields]).toEqual([
      400,
      { [field]: 'Give a whole number from 0 to 2,147,483,647.' },
    ]);
  }
  expect((await topUp(value)).body.data.fields.amount).toContain('from 1 to');
  expect((await api.get('/credits')).body).toEqual({
    enforced: false,
    balance: 7,
    readPrice: 1,
    writePrice: 1,
  });
});

test('top-ups that race stop at the largest balance, and say how much room there is', async () => {
  const { api, set, topUp } = await addCustomer(instance, { balance: MOST - 25 });
  const answers = await Promise.all(Array.from({ length: 5 }, () => topUp(10)));
  expect(answers.filter(({ status }) => status === 201)).toHaveLength(2);
  expect(answers.find(({ status }) => status === 400)!.body.message).toContain('room for 5 more');
  expect((await topUp(0)).status).toBe(400);
  expect((await topUp(5)).body.balance).toBe(MOST);
  await set({ balance: 0 });
  expect(await provenBalance(api)).toBe(0);
});

test("the outlook values the last week's calls at today's prices", async () => {
  const { api, organizationId, set } = await addCustomer(instance, { balance: 700, writePrice: 5 });
  const outlook = async () => (await api.get('/credits/outlook')).body;
  expect(await outlook()).toEqual({ level: 'enough', daysLeft: null });
  await set({ enforced: true });
  expect(await outlook()).toEqual({ level: 'enough', daysLeft: null });

  const used = { organizationId, toolId: 'tool', agentId: '', reads: 200, writes: 40, credits: 0 };
  await instance.runtime.db.usageTotal.createMany({
    data: [4, 30].map((days) => ({ ...used, day: lastDays(days).from })),
  });
  expect(await outlook()).toEqual({ level: 'enough', daysLeft: 7 });
  await set({ readPrice: 6 });
  expect(await outlook()).toEqual({ level: 'low', daysLeft: 2 });
  await set({ balance: 5 });
  expect((await api.get('/overview')).body.credits).toEqual({ level: 'exhausted', daysLeft: 0 });
});
