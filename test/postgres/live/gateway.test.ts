import { describe, expect, it } from 'vitest';
import { gate } from '../../chat/world';
import { CLIENTS, connect } from '../../gateway/official-clients';
import { addGateway, textOf, wireClient } from '../../gateway/world';
import { GENERATIONS, startAskingServer } from '../../support/asking-servers';
import { sharedReplicas, startReplicas } from '../../support/replicas';
import { addFixture, closedAfterTest } from '../../support/suite';
import { startRelay } from '../database-relay';
import { form, NEVER, SOON } from './world';

const cluster = sharedReplicas(2);

describe.each(CLIENTS)('%s, behind a round-robin proxy', (kind) => {
  it.each(GENERATIONS)('answers the questions of a server of %s', async (generation) => {
    const questions = ['First?', 'Second?', 'Third?'];
    const { url, seen } = closedAfterTest(
      await startAskingServer(
        generation,
        questions.map((text) => [form(text)]),
      ),
    );
    const tool = await cluster.api.create('/tools', {
      displayName: 'Rooms',
      mcpUrl: url,
      mcpAllowedTools: null,
    });
    const gateway = await addGateway(cluster, [tool.id]);
    const told = (room: string) => ({ action: 'accept', content: { room } });
    const client = await connect(kind, gateway.url, {
      headers: { authorization: gateway.authorization },
      answer: ({ message }) => told(message),
    });
    expect(JSON.parse(textOf(await client.call('book_room')))).toEqual(questions.map(told));
    expect(seen.started).toBe(1);
  });

  it('cancels a call at its server', async () => {
    const started = gate();
    const { tool, server } = await addFixture(cluster, [
      { name: 'get_slow', run: () => (started.open(), NEVER) },
    ]);
    const gateway = await addGateway(cluster, [tool.id]);
    const client = await connect(kind, gateway.url, { headers: { authorization: gateway.authorization } });
    const stop = new AbortController();
    const calling = client.call('get_slow', {}, { signal: stop.signal });
    await started.opened;
    stop.abort();
    await expect(calling).rejects.toThrow(/abort/i);
    await expect.poll(() => server.received('notifications/cancelled'), SOON).toHaveLength(1);
  });
});

describe('a session', () => {
  async function sessionOn(run: () => unknown) {
    const { tool, server } = await addFixture(cluster, [{ name: 'get_a', run }]);
    const gateway = await addGateway(cluster, [tool.id]);
    const on = (index: number, session: string) =>
      wireClient(`${cluster.replicas[index]!.url}/mcp/${gateway.agent.slug}`, {
        authorization: gateway.authorization,
        'mcp-session-id': session,
      });
    return { server, on, mine: await gateway.initialize(), theirs: await gateway.initialize() };
  }

  it("cancels its own call on the other replica, and not another session's with the same id", async () => {
    const held = gate();
    const { server, on, mine, theirs } = await sessionOn(() => held.opened.then(() => 'A'));
    const [cancelled, kept] = [on(0, mine).call('get_a'), on(0, theirs).call('get_a')];
    await expect.poll(() => server.received('tools/call'), SOON).toHaveLength(2);
    await on(1, mine).post({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } });
    expect(await cancelled).toBeUndefined();
    held.open();
    expect(textOf((await kept).result)).toBe('A');
  });

  it('ends on both replicas, with its sessions at the server', async () => {
    const { server, on, mine, theirs } = await sessionOn(() => 'A');
    await on(0, mine).call('get_a');
    const used = server.received('tools/call')[0]!.headers['mcp-session-id'] as string;
    expect((await on(1, mine).send('DELETE', undefined)).status).toBe(200);
    await expect.poll(() => server.sessions.has(used), SOON).toBe(false);
    for (const index of [0, 1]) expect((await on(index, mine).rpc('ping')).status).toBe(404);
    expect((await on(0, theirs).rpc('ping')).status).toBe(200);
  });
});

it('answers the call of a batch whose cancellation could not be passed on', async () => {
  const apart = closedAfterTest(await startReplicas(1));
  const relay = closedAfterTest(await startRelay(apart.databaseUrl));
  const far = await apart.add({ DATABASE_URL: relay.url });
  const { tool } = await addFixture(far, [{ name: 'create_order' }]);
  const gateway = await addGateway(far, [tool.id]);
  const client = gateway.as({ 'mcp-session-id': await gateway.initialize({}, '2025-03-26') });
  await client.list();

  const isCut = relay.loseAnswerTo('pg_notify(channel').then((cut) => cut());
  const { status, body } = await client.post([
    { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 'elsewhere' } },
    { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'create_order', arguments: {} } },
  ]);
  await isCut;
  expect([status, body]).toMatchObject([200, [{ id: 1, result: { content: [{ text: '{}' }] } }]]);
  await far.stop();
});
