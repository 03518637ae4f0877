import { expect, test } from 'vitest';
import { deleteExpiredExecutions } from '@/lib/features/executions/retention';
import { startModelStandIn } from '../support/model-stand-in';
import { closedAfterTest, sharedInstance } from '../support/suite';
import { addCustomer, sumOf } from './world';

const instance = sharedInstance();

test('calls are counted by tool, agent and contact, and the totals outlive all three and the log', async () => {
  const prices = { enforced: true, balance: 100, writePrice: 10 };
  const { api, call, organizationId, path, tool } = await addCustomer(instance, prices);
  const standIn = closedAfterTest(await startModelStandIn());
  const model = {
    name: 'M',
    provider: 'openai_compatible',
    model: 'm',
    contextWindow: 8000,
    baseUrl: standIn.url,
  };
  const modelId = (await api.create('/models', model)).id;
  const agent = await api.create('/agents', {
    name: 'Desk',
    slug: 'desk',
    modelId,
    tools: [{ toolId: tool.id }],
  });
  const contactId = (await api.create('/contacts', { name: 'Ada Private' })).id;
  standIn.script({ calls: [{ name: 'get_order' }] }, { text: 'Done' });
  await api.create(`/agents/${agent.id}/completions`, { message: { content: 'Hi' }, contactId });
  await call('create_order', {}, { contactId });
  await call('get_order');

  const shares = () =>
    Promise.all(
      ['tools', 'agents', 'contacts'].map(async (by) => (await api.get(`/usage/${by}`)).body.results),
    );
  const ofTool = { id: tool.id, name: 'Fixture', calls: 3, reads: 2, writes: 1, credits: 12 };
  const ofNoAgent = { id: null, name: null, deleted: false, calls: 2, reads: 1, writes: 1, credits: 11 };
  const ofAgent = { id: agent.id, name: 'Desk', calls: 1, reads: 1, writes: 0, credits: 1 };
  const ofContact = { id: contactId, calls: 2, reads: 1, writes: 1, credits: 11 };
  expect(await shares()).toEqual([
    [{ ...ofTool, deleted: false }],
    [ofNoAgent, { ...ofAgent, deleted: false }],
    [{ ...ofContact, name: 'Ada Private', deleted: false }],
  ]);
  expect((await api.get(`/usage?agentId=${agent.id}`)).body.calls).toBe(1);
  expect((await instance.api.get(`/usage?toolId=${tool.id}`)).body.calls).toBe(0);

  for (const gone of [`/agents/${agent.id}`, path, `/contacts/${contactId}`]) await api.delete(gone);
  const { runtime } = instance;
  await runtime.db.execution.updateMany({ where: { organizationId }, data: { createdAt: new Date(0) } });
  await deleteExpiredExecutions(runtime, new AbortController().signal);
  expect((await api.get('/executions')).body.count).toBe(0);
  expect(await shares()).toEqual([
    [{ ...ofTool, deleted: true }],
    [ofNoAgent, { ...ofAgent, deleted: true }],
    [{ ...ofContact, name: null, deleted: true }],
  ]);
  expect((await api.get('/overview/activity')).body.calls).toBe(3);
});

test('a range has both its ends and every day between, and its sums may pass 2^31', async () => {
  const { api, organizationId } = await instance.addOrganization();
  const days = ['2024-02-27', '2024-02-28', '2024-03-01', '2024-03-02'];
  const used = { organizationId, agentId: '', reads: 2, writes: 1, credits: 2e9 };
  await instance.runtime.db.usageTotal.createMany({
    data: days.flatMap((day) => ['a', 'b'].map((toolId) => ({ ...used, day, toolId }))),
  });
  const range = 'from=%202024-02-28&to=2024-03-01';
  const { body } = await api.get(`/usage?${range}`);
  expect(body).toMatchObject({ from: '2024-02-28', to: '2024-03-01', calls: 12, credits: 8e9 });
  expect(body.days.map(({ day, calls }: any) => [day, calls])).toEqual([
    ['2024-02-28', 6],
    ['2024-02-29', 0],
    ['2024-03-01', 6],
  ]);
  expect(sumOf((await api.get(`/usage/tools?${range}`)).body.results, 'credits')).toBe(8e9);
  expect((await api.get('/usage?to=2024-03-30')).body).toMatchObject({ from: '2024-03-01', calls: 12 });
});

test.each([
  ['from=2024-03-02&to=2024-03-01', 'after its end'],
  ['from=2023-01-01&to=2024-01-02', 'at most 366 days'],
  ['from=2023-02-29', 'Give a date such as'],
  ['to=2024-03-01T09:00:00Z', 'by the day'],
  ['to=0000-01-01', '2000 or later'],
])('the range %s is refused', async (range, message) => {
  for (const path of ['/usage', '/usage/tools', '/usage/agents', '/usage/contacts']) {
    const { status, body } = await instance.api.get(`${path}?${range}`);
    expect([status, body.message]).toEqual([400, expect.stringContaining(message)]);
  }
});

// Short and long ranges of contacts are read in different ways.
test.each([
  ['tools', '2024-06-01'],
  ['contacts', '2024-06-01'],
  ['contacts', '2024-01-01'],
])('%s from %s are sorted and paged', async (by, from) => {
  const { api, organizationId } = await instance.addOrganization();
  const rows = [
    { id: 'a', day: '2024-06-01', reads: 5, writes: 0, credits: 5 },
    { id: 'b', day: '2024-06-01', reads: 1, writes: 2, credits: 21 },
    { id: 'b', day: '2024-06-02', reads: 1, writes: 2, credits: 21 },
    { id: 'c', day: '2024-06-02', reads: 4, writes: 1, credits: 14 },
    { id: 'd', day: '2024-06-03', reads: 9, writes: 9, credits: 99 },
  ].map((row) => ({ ...row, organizationId }));
  const { db } = instance.runtime;
  await db.usageTotal.createMany({
    data: rows.map(({ id, ...row }) => ({ ...row, toolId: id, agentId: '' })),
  });
  await db.contactUsageTotal.createMany({ data: rows.map(({ id, ...row }) => ({ ...row, contactId: id })) });

  async function listed(query: string) {
    const { count, results } = (await api.get(`/usage/${by}?from=${from}&to=2024-06-02&${query}`)).body;
    return `${results.map(({ id }: any) => id).join('')} of ${count}`;
  }
  expect(await listed('')).toBe('bac of 3');
  expect(await listed('sort=reads')).toBe('acb of 3');
  expect(await listed('sort=credits&order=asc')).toBe('acb of 3');
  expect(await listed('sort=writes&pageSize=2&page=2')).toBe('a of 3');
  expect(await listed('page=2')).toBe(' of 3');
  expect(await listed(by === 'tools' ? 'toolId=c' : 'contactId=c')).toBe('c of 1');
});
