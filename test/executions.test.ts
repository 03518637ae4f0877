import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deleteExpiredExecutions } from '@/lib/features/executions/retention';
import { addMember } from './members/people';
import { startInstance } from './support/instance';
import { restClient } from './support/rest-client';
import { addFixture, closedAfterTest, sharedInstance } from './support/suite';

const instance = sharedInstance();

test('input and output are redacted first and cut at 32 KB second', async () => {
  const rawMcpHeader = { 'X-Key': 'secret-on-the-cut' };
  const { call, executions } = await addFixture(instance, [{ name: 'get_echo' }], { rawMcpHeader });
  await call('get_echo', { text: `${'雪'.repeat(10_917)}secret-on-the-cut and more` });
  const [{ input, output, inputCut, outputCut }] = await executions();
  expect([inputCut, outputCut]).toEqual([true, true]);
  expect(input).toMatch(/雪\[redacte$/);
  expect(Buffer.byteLength(input)).toBe(32_768);
  expect(Buffer.byteLength(output)).toBeLessThanOrEqual(32_768);
});

test("a tester reads no other person's input or output, in a list, alone or in an export", async () => {
  const { api } = instance;
  const { call, tool } = await addFixture(instance, [{ name: 'get_echo' }]);
  const [tester, colleague] = [
    await addMember(instance, api, 'tester'),
    await addMember(instance, api, 'tester'),
  ];
  const contact = await api.create('/contacts', { name: 'Customer', sourceId: 'withheld' });
  const asMember = (member: typeof tester, text: string) =>
    member.console().tools.call({ id: tool.id, name: 'get_echo', arguments: { text } });
  const { executionId } = (await call('get_echo', { text: 'private' }, { contactId: contact.id })).body;
  await asMember(colleague, 'private');
  await asMember(tester, 'own');
  await call('get_echo', { text: 'shared' });

  const { results } = await tester.console().executions.list({ toolId: tool.id, order: 'asc' });
  expect(results).toMatchObject([
    { isWithheld: true, input: null, output: null, status: 'ok', contactId: contact.id },
    { isWithheld: true, input: null, output: null },
    { isWithheld: false, input: { text: 'own' } },
    { isWithheld: false, input: { text: 'shared' } },
  ]);
  const key = restClient(instance.url, (await api.create('/api-keys', { name: 'T', role: 'tester' })).key);
  for (const path of [`/${executionId}`, '/export?format=csv', '/export?format=jsonl']) {
    const { text } = await key.get(`/executions${path}`);
    expect([text.includes(executionId), text.includes('private')]).toEqual([true, false]);
    expect((await api.get(`/executions${path}`)).text).toContain('private');
  }
});

test('no content of a row fails the rest of its group', async () => {
  const { call, executions } = await addFixture(instance, [{ name: 'get_echo' }]);
  const odd = ['\0', '\ud800', "'); DROP TABLE Execution; --", '"\\', '🍜'];
  await Promise.all(odd.flatMap((text) => [call('get_echo', { text }), call(text)]));
  const rows = await executions();
  expect(
    rows
      .filter(({ status }) => status === 'ok')
      .map(({ input }) => input.text as string)
      .toSorted(),
  ).toEqual(odd.toSorted());
  expect(rows.filter(({ status }) => status === 'refused')).toHaveLength(odd.length);
});

test('filters and pages, whose links keep the filters', async () => {
  const { tool, call } = await addFixture(instance, [{ name: 'get_one' }]);
  for (const name of ['get_one', 'get_one', 'get_one', 'get_off']) await call(name);
  const list = async (query: string) =>
    (await instance.api.get(`/executions?toolId=${tool.id}&${query}`)).body;

  const first = await list('status=ok&pageSize=2');
  expect(first).toMatchObject({ count: 3, previous: null, results: { length: 2 } });
  const second = (await instance.api.get(first.next.split('/api/v1')[1])).body;
  expect(second).toMatchObject({
    next: null,
    previous: expect.stringContaining('page=1'),
    results: { length: 1 },
  });

  const { createdAt } = second.results[0];
  const day = createdAt.slice(0, 10);
  expect((await list(`from=${createdAt}&to=${createdAt}`)).results[0].createdAt).toBe(createdAt);
  expect((await list(`from=${day}&to=2999-01-01&agentId=`)).count).toBe(4);
  expect([(await list('to=2020-01-01')).count, (await list('search=OFF')).count]).toEqual([0, 1]);
  expect((await list('from=01/02/2026')).data.fields.from).toMatch(/Give a date/);
});

test('the export holds every row once, and no cell is a formula', async () => {
  const { tool, call } = await addFixture(instance, [{ name: 'get_one' }], { displayName: '=SUM(A1)' });
  await Promise.all(Array.from({ length: 450 }, (_, index) => call(`@name,"${index}"`)));
  const download = (format: string) =>
    instance.api.get(`/executions/export?toolId=${tool.id}&format=${format}`);

  const rows = (await download('jsonl')).text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(new Set(rows.map(({ serverToolName }) => serverToolName)).size).toBe(450);
  expect(rows).toHaveLength(450);

  const csv = await download('csv');
  expect(csv.headers.get('content-disposition')).toContain('executions.csv');
  expect(csv.text.trim().split('\r\n')).toHaveLength(451);
  expect(csv.text).toContain(`"'=SUM(A1)","'@name,""7"""`);
});

test('rows outlive their tool, but not the retention period', async () => {
  const { path, call, executions } = await addFixture(instance, [{ name: 'get_one' }]);
  const [old, recent] = [(await call('get_one')).body.executionId, (await call('get_one')).body.executionId];
  const age = (id: string, days: number) =>
    instance.runtime.db.execution.update({
      where: { id },
      data: { createdAt: new Date(Date.now() - days * 86_400_000) },
    });
  await Promise.all([age(old, 91), age(recent, 89), instance.api.delete(path)]);
  await deleteExpiredExecutions(instance.runtime, new AbortController().signal);
  expect((await executions()).map(({ id }) => id)).toEqual([recent]);
});

test('no cell is a formula in a spreadsheet that trims cells, or splits them at a semicolon', async () => {
  const { tool, call } = await addFixture(instance, [{ name: 'get_one' }]);
  for (const name of [
    '+1+1',
    '-1+1',
    '\t=1+1',
    ' =1+1',
    '＝1+1',
    'a;=1+1;',
    'a;"=1+1',
    'a\t@A1',
    'a\n=1+1',
    'a\r-1+1',
  ])
    await call(name);
  const { text } = await instance.api.get(`/executions/export?toolId=${tool.id}`);
  expect(text.match(/1\+1|A1/g)!.length).toBeGreaterThanOrEqual(10);
  expect(text.split(/[,;\t\r\n]/).filter((cell) => /^"{0,2} *[=+@＝-]/.test(cell))).toEqual([]);
});

test('wherever a secret lies around the cut, no part of it is in the log', async () => {
  const secret = 'QZ7/k+9"QZ8QZ9QZ0QZ1';
  const { tool, call } = await addFixture(instance, [{ name: 'get_echo' }], {
    rawMcpHeader: { 'X-Key': secret },
  });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom('a', 'é', '雪', '🍜'), fc.nat(80), async (filler, short) => {
      const text = filler.repeat((32_768 - short) / Buffer.byteLength(filler)) + secret.repeat(3);
      const { executionId } = (await call('get_echo', { text })).body;
      const { input, output } = (await instance.api.get(`/executions/${executionId}`)).body;
      for (const cut of [input, output].filter((each) => typeof each === 'string'))
        expect([cut.isWellFormed(), Buffer.byteLength(cut) <= 32_768]).toEqual([true, true]);
    }),
    { numRuns: 60 },
  );
  const { text } = await instance.api.get(`/executions/export?toolId=${tool.id}&format=jsonl`);
  expect([text.includes('[redacted]'), /QZ\d/.test(text)]).toEqual([true, false]);
});

test('retention follows its setting through any number of rows, in every organization', async () => {
  const own = closedAfterTest(await startInstance({ PATCHBAY_RETENTION_DAYS: '7' }));
  const fixtures = [
    await addFixture(own, [{ name: 'get_one' }]),
    await addFixture(await own.addOrganization(), [{ name: 'get_one' }]),
  ];
  for (const { call } of fixtures) await call('get_one');
  const { execution } = own.runtime.db;
  const createdAt = new Date(Date.now() - 8 * 86_400_000);
  for (const row of await execution.findMany())
    await execution.createMany({
      data: Array.from({ length: 600 }, (_, index) => ({ ...row, id: `${row.id}${index}`, createdAt })),
    });
  await deleteExpiredExecutions(own.runtime, new AbortController().signal);
  for (const { executions } of fixtures) expect(await executions()).toHaveLength(1);
});
