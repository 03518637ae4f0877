import { expect, test } from 'vitest';
import { expectBooksToAgree } from '../failures/books';
import { Load } from '../failures/load';
import { emptyStorage, openShop, startCommand } from '../failures/shop';

test('a rolling restart of two replicas fails no call', { timeout: 180_000 }, async () => {
  const storage = await emptyStorage();
  const replicas = await Promise.all([startCommand(storage), startCommand(storage)]);
  const load = new Load(await openShop(replicas[0]));
  load.start(...replicas.map(({ url }) => url));

  // The load is not warned, and keeps its connections alive.
  for (const at of [0, 1] as const) {
    await load.until(100, 'answered');
    expect(await replicas[at].stop()).toBe(0);
    load.origins.splice(at, 1);
    replicas[at] = await startCommand(storage);
    load.origins.splice(at, 0, replicas[at].url);
  }
  await load.until(100, 'answered');
  await load.stop();

  expect(load.attempts.filter(({ fate }) => fate !== 'answered')).toEqual([]);
  const { executions, unfinished } = await expectBooksToAgree(replicas[0].api, load);
  expect([executions, unfinished]).toEqual([load.attempts.length, 0]);
});
