import { Client } from 'pg';
import { expect, test } from 'vitest';
import type { Instance } from '../support/instance';
import { sharedReplicas } from '../support/replicas';
import { closedAfterTest } from '../support/suite';

const cluster = sharedReplicas();
const SOON = { timeout: 10_000 };

function join({ runtime: { bus } }: Instance, name: string) {
  const topic = bus.topic<unknown>(name);
  const heard: unknown[] = [];
  topic.subscribe((message) => heard.push(message));
  return { publish: topic.publish, heard, id: bus.replicaId };
}

test('messages of any size reach the others, or the one that is named, in order', async () => {
  await cluster.add();
  const [a, b, c] = cluster.replicas.map((replica) => join(replica, 'order'));
  const messages = [
    'same',
    'same',
    '訂單 \0 '.repeat(100_000),
    ...Array.from({ length: 200 }, (_, at) => ({ at })),
  ];
  await Promise.all([a!.publish('for b', b!.id), ...messages.map((message) => a!.publish(message))]);

  await expect.poll(() => [b!.heard.length, c!.heard.length], SOON).toEqual([204, 203]);
  expect([a!.heard, b!.heard, c!.heard]).toEqual([[], ['for b', ...messages], messages]);
});

test('another client of the database can neither read a message nor send one', async () => {
  const [a, b] = cluster.replicas.map((replica) => join(replica, 'private'));
  const stranger = new Client(cluster.databaseUrl);
  await stranger.connect();
  closedAfterTest({ close: () => stranger.end() });
  const overheard: string[] = [];
  await stranger.on('notification', ({ payload }) => overheard.push(payload!)).query('LISTEN patchbay');

  await stranger.query(`SELECT pg_notify('patchbay', '0 0 1 ["private","replica_x","forged"]')`);
  await a!.publish('the reply');
  await expect.poll(() => [b!.heard, overheard.length], SOON).toEqual([['the reply'], 2]);
  expect(overheard[1]).toMatch(/^0 0 1 [\da-f]+\.[\w-]+$/);
  expect(Buffer.from(overheard[1]!.split('.')[1]!, 'base64url').toString()).not.toContain('the reply');
});
