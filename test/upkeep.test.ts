import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { keepUp } from '@/lib/server/upkeep';
import { filesOnDisk } from './files/samples';
import { startInstance } from './support/instance';
import { ADMIN } from './support/rest-client';
import { addFixture, closedAfterTest, gate } from './support/suite';

test('while a health check hangs, old sign-ins and the remains of a crashed upload are still removed', async () => {
  const instance = closedAfterTest(await startInstance());
  const { db } = instance.runtime;
  const { server } = await addFixture(instance, [{ name: 'echo' }]);
  const [arrival, release] = [gate(), gate()];
  server.intercept(() => (arrival.open(), release.opened));
  await db.tool.updateMany({ data: { checkedAt: new Date(0) } });
  const stopping = new AbortController();
  const working = keepUp(instance.runtime, stopping.signal, { everySeconds: 1, longestSeconds: 60 });
  onTestFinished(() => (stopping.abort(), release.open(), working));
  await arrival.opened;

  await instance.host.signIn({ ...ADMIN, headers: new Headers() });
  await db.session.updateMany({ data: { expiresAt: new Date(0) } });
  const incoming = join(instance.dataDirectory, 'patchbay.incoming');
  mkdirSync(incoming, { recursive: true });
  for (const name of ['arriving', 'crashed']) writeFileSync(join(incoming, name), 'half');
  utimesSync(join(incoming, 'crashed'), 0, 0);

  const left = async () => [await db.session.count(), filesOnDisk(instance, 'incoming')];
  await expect.poll(left, { timeout: 20_000 }).toEqual([0, ['arriving']]);
});
