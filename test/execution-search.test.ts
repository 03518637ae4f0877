import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addFixture, sharedInstance } from './support/suite';

const instance = sharedInstance();

/** A real execution, to make others from. */
async function loggedRow() {
  const { call } = await addFixture(instance, [{ name: 'get_one' }]);
  const id = (await call('get_one')).body.executionId;
  const row = await instance.runtime.db.execution.findUniqueOrThrow({ where: { id } });
  await instance.runtime.db.execution.deleteMany();
  return row;
}

const FILTERS = {
  toolId: fc.constantFrom('tool_a', 'tool_b'),
  agentId: fc.constantFrom('agent_a', 'agent_b'),
  contactId: fc.constantFrom('contact_a', 'contact_b'),
  conversationId: fc.constantFrom('conv_a', 'conv_b'),
  status: fc.constantFrom('ok', 'failed'),
  source: fc.constantFrom('api', 'gateway'),
};
const moment = fc.nat(9).map((hour) => new Date(Date.UTC(2030, 0, 1, hour)));

test('under any filters and sort, the pages hold each matching row once and in order, however many tie', async () => {
  const template = await loggedRow();
  const varied = fc.record({
    ...FILTERS,
    organizationId: fc.constantFrom(template.organizationId, template.organizationId, 'org_other'),
    contactId: fc.option(FILTERS.contactId),
    serverToolName: fc.constantFrom('get_order', 'getXorder', '100%', 'a\\b'),
    durationMs: fc.nat(5),
    createdAt: moment,
  });
  const rows = fc
    .sample(varied, { numRuns: 300, seed: 1, unbiased: true })
    .map((row, index) => ({ ...template, ...row, id: `exec_${index}` }));
  await instance.runtime.db.execution.createMany({ data: rows });

  const time = moment.map((date) => date.toISOString());
  const queries = fc.record(
    {
      ...FILTERS,
      search: fc.constantFrom('T_O', '%', '\\', 'order', 'nothing'),
      from: time,
      to: time,
      sort: fc.constantFrom('createdAt', 'durationMs'),
      order: fc.constantFrom('asc', 'desc'),
    },
    { requiredKeys: ['sort', 'order'] },
  );
  const sparse = fc.tuple(queries, fc.subarray([...Object.keys(FILTERS), 'search', 'from', 'to']));
  await fc.assert(
    fc.asyncProperty(sparse, async ([drawn, dropped]) => {
      const query = Object.fromEntries(Object.entries(drawn).filter(([name]) => !dropped.includes(name)));
      const { search = '', from = '0', to = '9', sort, order, ...equal } = query as typeof drawn;
      const wanted = rows.filter(
        (row) =>
          row.organizationId === template.organizationId &&
          Object.entries(equal).every(([column, value]) => row[column as keyof typeof equal] === value) &&
          row.serverToolName.toLowerCase().includes(search.toLowerCase()) &&
          from <= row.createdAt.toISOString() &&
          row.createdAt.toISOString() <= to,
      );
      const listed: typeof rows = [];
      for (let page = 1; page <= wanted.length / 17 + 1; page++) {
        const path = `/executions?pageSize=17&page=${page}&${String(new URLSearchParams(query))}`;
        const { count, results } = (await instance.api.get(path)).body;
        expect(count).toBe(wanted.length);
        listed.push(...results);
      }
      expect(listed.map(({ id }) => id).toSorted()).toEqual(wanted.map(({ id }) => id).toSorted());
      const keys = listed.map((row) => new Date(row[sort]).getTime() * (order === 'asc' ? 1 : -1));
      expect(keys).toEqual(keys.toSorted((a, b) => a - b));
    }),
    { numRuns: 80 },
  );
});

test("erasing a contact empties any number of its executions, and nobody else's", async () => {
  const template = await loggedRow();
  const { id: contactId } = (await instance.api.post('/contacts', { name: 'Ada' })).body;
  const { execution } = instance.runtime.db;
  await execution.createMany({
    data: Array.from({ length: 500 }, (_, index) => ({
      ...template,
      id: `exec_${index}`,
      contactId: index < 450 ? contactId : 'contact_other',
    })),
  });
  expect((await instance.api.delete(`/contacts/${contactId}`)).status).toBe(204);
  expect(await execution.count({ where: { contactId, input: 'null', output: null } })).toBe(450);
  expect(await execution.count({ where: { input: template.input, output: template.output } })).toBe(50);
});
