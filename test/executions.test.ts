import { expect, test } from 'vitest';
import { deleteExpiredExecutions } from '@/lib/features/executions/retention';
import { addFixture, sharedInstance } from './support/suite';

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
