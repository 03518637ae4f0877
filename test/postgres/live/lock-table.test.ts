import { expect, it } from 'vitest';
import { startPostgres } from '../../../scripts/steps/postgres.mjs';
import { databaseFor } from '../../support/database';
import { startInstance } from '../../support/instance';
import { addFixture, closedAfterTest } from '../../support/suite';
import { NEVER, open, SOON } from './world';

it(
  'replies take at most half of the lock table, and can be stopped when they have',
  { timeout: 90_000 },
  async () => {
    const settings = { max_locks_per_transaction: 10, max_connections: 40 };
    const postgres = closedAfterTest(await startPostgres({ settings }));
    const instance = closedAfterTest(await startInstance(await databaseFor('locks', postgres.url)));
    const { api, runtime } = instance;
    const { tool, server, call } = await addFixture(instance, [
      { name: 'get_slow', run: () => NEVER },
      { name: 'get_a' },
    ]);
    const agent = await api.create('/agents', {
      name: 'Helper',
      slug: 'helper',
      tools: [{ toolId: tool.id }],
    });
    const start = async () =>
      `/conversations/${(await api.create('/conversations', { agentId: agent.id })).id}`;
    const [running, next] = [await start(), await start()];
    const another = () => api.post(`${next}/commands`, { toolId: tool.id, name: 'get_a', arguments: {} });

    for (let index = 1; index < 200; index++) await runtime.peers.lock(`as for reply ${index}`, () => {});
    await open(api, 'POST', `${running}/commands`, { toolId: tool.id, name: 'get_slow', arguments: {} });
    await expect.poll(() => server.received('tools/call'), SOON).toHaveLength(1);

    const { status, headers, body } = await another();
    expect([status, headers.get('retry-after')]).toEqual([429, '1']);
    expect(body.message).toContain('as the database has locks for');
    expect((await call('get_a')).status).toBe(200);
    expect((await api.post(`${running}/stop`)).status).toBe(204);
    expect((await another()).status).toBe(200);
  },
);
