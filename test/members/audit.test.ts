import { expect, test } from 'vitest';
import { runSql } from '../support/stored';
import { addFixture, sharedInstance } from '../support/suite';
import { addTeam, trailOf } from './people';

const instance = sharedInstance();

test('an event names its target and the fields given, and none of their values', async () => {
  const { api } = await addTeam(instance);
  const rawMcpHeader = { Authorization: 'Bearer first-secret' };
  const { tool, path } = await addFixture({ api }, [{ name: 'echo' }], {
    displayName: ' Desk ',
    rawMcpHeader,
  });
  await api.patch(path, { name: 'prefix', rawMcpHeader: { 'X-Key': 'second-secret' }, 'third-secret': null });
  await api.delete(path);

  const events = await trailOf(api, `targetId=${tool.id}`);
  expect(events.map(({ action, details }) => [action, details.name, details.fields?.toSorted()])).toEqual([
    ['tool.deleted', 'Desk', undefined],
    ['tool.updated', 'Desk', ['name', 'rawMcpHeader']],
    ['tool.created', 'Desk', ['displayName', 'mcpUrl', 'rawMcpHeader']],
  ]);
  expect(JSON.stringify(events)).not.toMatch(/secret|127\.0\.0\.1/);
});

test("an erased contact's name is not left in the trail", async () => {
  const contact = await instance.api.create('/contacts', { name: 'Forgotten', sourceId: 'one' });
  await instance.api.delete(`/contacts/${contact.id}`);
  const events = await trailOf(instance.api, `targetId=${contact.id}`);
  expect(events).toHaveLength(2);
  expect(JSON.stringify(events)).not.toContain('Forgotten');
});

test('a refused change leaves no event, and a change whose event fails is not made', async () => {
  const { api, owner } = await addTeam(instance);
  const before = await trailOf(api);
  expect((await api.delete(`/members/${owner.id}`)).status).toBe(409);

  const rename = (from: string, to: string) =>
    runSql(instance.dataDirectory, `ALTER TABLE "AuditEvent" RENAME COLUMN "${from}" TO "${to}"`);
  await rename('actorId', 'broken');
  const refused = await api.patch('/organization', { name: 'Unrecorded' });
  await rename('broken', 'actorId');
  expect(refused.status).toBeGreaterThanOrEqual(400);
  expect((await api.get('/organization')).body.name).toBe('Team');
  expect(await trailOf(api)).toEqual(before);
});

test('the trail is filtered by action, actor, target, text and date', async () => {
  const { api, owner } = await addTeam(instance);
  const key = await api.create('/api-keys', { name: 'Nightly job', role: 'tester' });
  await api.delete(`/api-keys/${key.id}`);
  const actionsOf = async (query: string) => (await trailOf(api, query)).map(({ action }) => action);
  const day = (await trailOf(api))[0].createdAt.slice(0, 10);

  expect(await actionsOf('action=API_KEY.deleted')).toEqual(['api_key.deleted']);
  expect(await actionsOf('action=api_key')).toEqual([
    'api_key.deleted',
    'api_key.created',
    'api_key.created',
  ]);
  expect(await actionsOf(`actorId=${(await owner.console().viewer.get()).id}`)).toEqual([
    'api_key.created',
    'member.joined',
  ]);
  expect(await actionsOf('search=nightly')).toEqual(['api_key.deleted', 'api_key.created']);
  expect(await actionsOf(`targetId=${key.id}&from=${day}&to=${day}`)).toContain('api_key.deleted');
  expect(await actionsOf('to=2020-01-01')).toEqual([]);
  expect(await actionsOf('from=2999-01-01')).toEqual([]);
  expect((await api.get('/audit-events?from=yesterday')).status).toBe(400);
  expect((await api.get('/audit-events/choices')).body).toMatchObject({
    actions: ['api_key.created', 'api_key.deleted', 'member.joined', 'organization.created'],
    actors: [{ name: 'Invited' }, { name: 'Key' }, { name: 'PATCHBAY_ADMIN_API_KEY' }],
  });
});
