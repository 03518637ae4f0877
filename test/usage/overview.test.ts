import { expect, test } from 'vitest';
import { LATENCY_BOUNDS } from '@/lib/calls/rules/latency';
import { startOAuthServer } from '../support/oauth-server';
import { addFixture, closedAfterTest, sharedInstance } from '../support/suite';
import { addCustomer, sumOf } from './world';

const instance = sharedInstance();

test.each([
  ['24h', 24],
  ['7d', 28],
  ['30d', 30],
])('the activity of %s counts every call once, by its outcome', async (period, steps) => {
  const { api, call } = await addCustomer(instance);
  for (const name of ['get_order', 'create_order', 'get_missing', 'get_broken', 'get_unlisted'])
    await call(name);
  const { body } = await api.get(`/overview/activity?period=${period}`);
  expect(body).toMatchObject({
    calls: 5,
    toolErrors: 1,
    failed: 1,
    refused: 1,
    medianMs: expect.any(Number),
  });
  expect(body.steps).toHaveLength(steps);
  expect(sumOf(body.steps, 'calls')).toBe(5);
  expect(body.steps[0]).toMatchObject({ calls: 0, medianMs: null });
});

test('latency leaves out refusals, and a period what came before it', async () => {
  const { api, organizationId } = await instance.addOrganization();
  const ago = (hours: number) => new Date(Date.now() - hours * 3_600_000).toISOString().slice(0, 13);
  const [first, , third, , , sixth, seventh] = LATENCY_BOUNDS as readonly number[];
  await instance.runtime.db.callTotal.createMany({
    data: [
      { organizationId, hour: ago(1), status: 'refused', withinMs: first!, calls: 900 },
      { organizationId, hour: ago(2), status: 'ok', withinMs: third!, calls: 50 },
      { organizationId, hour: ago(3), status: 'unknown', withinMs: seventh!, calls: 50 },
      { organizationId, hour: ago(24), status: 'ok', withinMs: first!, calls: 7 },
    ],
  });
  expect((await api.get('/overview/activity')).body).toMatchObject({
    calls: 1000,
    failed: 50,
    medianMs: third,
    p95Ms: Math.round(sixth! + (seventh! - sixth!) * 0.9),
  });
  expect((await api.get('/overview/activity?period=7d')).body.calls).toBe(1007);
});

test('what needs attention is listed gravest first, until its tool is switched off', async () => {
  const { api } = await instance.addOrganization();
  const changed = await addFixture({ api }, [{ name: 'get_ticket', description: 'Before' }]);
  const down = await addFixture({ api }, [{ name: 'get_stock' }]);
  const oauth = closedAfterTest(await startOAuthServer());
  const shared = await api.create('/tools', { displayName: 'Shared', mcpUrl: oauth.url });
  const personal = await api.create('/tools', {
    displayName: 'Mail',
    mcpUrl: oauth.url,
    authSubject: 'contact',
  });
  const contacts = await Promise.all(
    ['Ada', 'Bo'].map((name) => api.create('/contacts', { name, sourceId: name })),
  );
  for (const { id, name } of contacts) await oauth.connect(api, personal.id, name, id);
  const troubles = async () => (await api.get('/overview')).body.troubles;
  expect(await troubles()).toMatchObject([{ kind: 'needs_authorization', tool: { id: shared.id } }]);

  changed.server.tools[0]!.description = 'After';
  down.server.intercept((_seen, response) => response.writeHead(500).end());
  for (const { path } of [changed, down]) await api.get(`${path}/server-tools`);
  await instance.runtime.db.grant.updateMany({
    where: { contactId: contacts[0].id },
    data: { refusal: 'Its token has run out.' },
  });
  expect(await troubles()).toMatchObject([
    { kind: 'unreachable', tool: { id: down.tool.id }, error: expect.stringContaining('500') },
    { kind: 'needs_authorization' },
    { kind: 'expired_grants', tool: { name: 'Mail' }, count: 1 },
    { kind: 'changed', tool: { id: changed.tool.id }, count: 1 },
  ]);
  await api.patch(`/tools/${personal.id}`, { isActive: false });
  expect(await troubles()).toHaveLength(3);
  expect((await instance.api.get('/overview')).body.troubles).toEqual([]);
});
