import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { Client } from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { filledPlace } from '../operator/place';
import { queryPostgres } from '../support/database';
import { closedAfterTest } from '../support/suite';

vi.setConfig({ testTimeout: 120_000 });
const NEW_SECRET = 'the root secret that replaces the first';
const ROTATING = { PATCHBAY_NEW_SECRET: NEW_SECRET };

/** A way to the database that can be cut. */
async function relayTo(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const target = { host: url.hostname, port: Number(url.port) };
  const sockets = new Set<Socket>();
  let isCut = false;
  const server = createServer((near) => {
    if (isCut) return void near.destroy();
    sockets.add(near);
    pipeline(near, connect(target), near, () => sockets.delete(near));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url: url.href,
    cut() {
      isCut = true;
      for (const socket of sockets) socket.destroy();
    },
    mend: () => void (isCut = false),
    close: () => void server.close(),
  };
}

test('a replica that was cut off during a rotation cannot come back under the old key', async () => {
  const place = await filledPlace('postgres');
  const link = closedAfterTest(await relayTo(place.settings.DATABASE_URL!));
  const replica = closedAfterTest(await place.start({ DATABASE_URL: link.url }));
  link.cut();
  await place.succeed(['rotate-key'], ROTATING);
  link.mend();

  const model = { name: 'Late', provider: 'openai', model: 'any', contextWindow: 100_000, apiKey: 'sk-late' };
  expect((await replica.api.post('/models', model)).status).toBeGreaterThanOrEqual(500);
  expect((await fetch(`${replica.url}/healthz`)).status).toBeGreaterThanOrEqual(500);
  expect(replica.logLines.join()).toContain('PATCHBAY_SECRET is not the secret');
  await replica.close();
  place.settings.PATCHBAY_SECRET = NEW_SECRET;
  expect((await place.rows()).Model).toHaveLength(1);
  await place.expectToWork();
});

test('kill -9 when all but the last row is written leaves everything under the old key', async () => {
  const place = await filledPlace('postgres');
  const url = place.settings.DATABASE_URL!;
  const before = await place.rows();
  const obstacle = new Client(url);
  await obstacle.connect();
  onTestFinished(() => obstacle.end());
  await obstacle.query('BEGIN; SELECT FROM "InstanceValue" FOR UPDATE');

  const { child, exited } = place.spawn(['rotate-key'], ROTATING);
  const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'transactionid'`;
  await expect.poll(() => queryPostgres(url, waiting), { timeout: 60_000 }).toHaveLength(1);
  child.kill('SIGKILL');
  await exited;
  await obstacle.query('ROLLBACK');
  expect(await place.rows()).toEqual(before);
  await place.expectToWork();
});
