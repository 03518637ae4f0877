import { Client } from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../gateway/official-clients';
import { addGateway } from '../gateway/world';
import { startAskingServer } from '../support/asking-servers';
import { queryPostgres } from '../support/database';
import { startReplicas } from '../support/replicas';
import { addFixture, closedAfterTest, gate } from '../support/suite';
import { provenBalance } from '../usage/world';
import { startRelay } from './database-relay';
import { form } from './live/world';

/** Another program's transaction, which lasts until the test ends. */
async function lockTable(url: string, table: string, mode: string) {
  const client = new Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(`BEGIN; LOCK TABLE ${table} IN ${mode} MODE`);
}

/** As the statement timeout would, with the same SQLSTATE. */
async function cancelWaiting(url: string) {
  const cancel = `SELECT pg_cancel_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event_type = 'Lock'`;
  await vi.waitFor(async () => expect(await queryPostgres(url, cancel)).toHaveLength(1), 10_000);
}

test('a replica starts while pg_dump is reading the rate limits', async () => {
  const cluster = closedAfterTest(await startReplicas(1));
  await lockTable(cluster.databaseUrl, 'patchbay_limits.counters', 'ACCESS SHARE');
  expect((await (await cluster.add()).api.get('/tools')).status).toBe(200);
});

test('a call whose row PostgreSQL gives up on is told that it ran', async () => {
  const cluster = closedAfterTest(await startReplicas(1));
  const { call, server } = await addFixture(cluster, [
    { name: 'get_order', annotations: { readOnlyHint: true } },
  ]);
  await lockTable(cluster.databaseUrl, '"Execution"', 'SHARE');
  const answer = call('get_order');
  await cancelWaiting(cluster.databaseUrl);
  expect((await answer).body).toMatchObject({ code: 'STORAGE_UNAVAILABLE', data: { outcome: 'ran' } });
  expect(server.received('tools/call')).toHaveLength(1);
});

test('a call that the server holds open is not said to be unsent when its answer meets an outage', async () => {
  const cluster = closedAfterTest(await startReplicas(1));
  const { url, seen } = closedAfterTest(await startAskingServer('2025-11-25', [[form('Which room?')]]));
  const tool = await cluster.api.create('/tools', {
    displayName: 'Rooms',
    mcpUrl: url,
    mcpAllowedTools: null,
  });
  const { url: gatewayUrl, authorization } = await addGateway(cluster, [tool.id]);
  const locked = gate();
  async function answer() {
    // The answer's permission then has to be read again.
    cluster.replicas[0].runtime.changes.emit('holderRemoved', 'contact_of_no_concern');
    await lockTable(cluster.databaseUrl, '"Grant"', 'ACCESS EXCLUSIVE');
    locked.open();
    return { action: 'accept', content: { room: 'Blue' } };
  }
  const client = await connect('SDK 1', gatewayUrl, { headers: { authorization }, answer });
  const failure = client.call('book_room').catch((error: unknown) => error);
  await locked.opened;
  await cancelWaiting(cluster.databaseUrl);
  expect(await failure).toMatchObject({ data: { cause: 'unreachable', outcome: 'unknown' } });
  expect(seen.started).toBe(1);
});

test("a replica that is cut off while it takes credits fails none of another's calls", async () => {
  const relays: { close: () => void }[] = [];
  closedAfterTest({ close: () => relays.forEach((relay) => relay.close()) });
  const cluster = closedAfterTest(await startReplicas(1));
  const relay = await startRelay(cluster.databaseUrl);
  relays.push(relay);
  const [near, far] = [cluster.replicas[0], await cluster.add({ DATABASE_URL: relay.url })];
  const { call, path } = await addFixture(near, [{ name: 'get_order' }]);
  await near.api.patch('/credits', { enforced: true, balance: 10 });

  const isLocked = relay.loseAnswerTo('FOR NO KEY UPDATE');
  const cutOff = far.api.post(`${path}/call`, { name: 'get_order', arguments: {} });
  await isLocked;
  expect((await call('get_order')).status).toBe(200);
  expect((await cutOff).body).toMatchObject({ code: 'STORAGE_UNAVAILABLE', data: { outcome: 'not_sent' } });
  expect(await provenBalance(near.api)).toBe(9);
});
