import { expect, test } from 'vitest';
import { restClient } from '../support/rest-client';
import { sharedInstance } from '../support/suite';
import { addMember, addTeam, trailOf } from './people';

const instance = sharedInstance();
const statusOf = async ({ key }: { key: string }) =>
  (await restClient(instance.url, key).get('/tools')).status;
const namesIn = ({ body }: { body: any }) => body.results.map(({ name }: any) => name);

async function adminWithKey() {
  const team = await addTeam(instance);
  const admin = await addMember(instance, team.api, 'admin');
  const made = await admin.console().apiKeys.create({ name: 'Made', role: 'admin' });
  expect(await statusOf(made)).toBe(200);
  return { ...team, admin, made, path: `/members/${admin.id}` };
}

test('a removed member loses their keys, also one made through a key that is gone', async () => {
  const { api, admin, made, path } = await adminWithKey();
  const between = await admin.console().apiKeys.create({ name: 'Between', role: 'admin' });
  const through = restClient(instance.url, between.key);
  const indirect = await through.create('/api-keys', { name: 'Indirect', role: 'admin' });
  await api.delete(`/api-keys/${between.id}`);
  await restClient(instance.url, indirect.key).create('/members', { email: 'back-door@example.com' });
  expect(namesIn(await api.get(`${path}/api-keys`))).toEqual(['Made', 'Indirect']);

  expect((await api.delete(path)).status).toBe(204);
  expect([await statusOf(made), await statusOf(indirect)]).toEqual([401, 401]);
  expect(namesIn(await api.get('/api-keys'))).toEqual(['Key']);
  expect((await api.get('/invitations')).body.count).toBe(0);
  expect((await trailOf(api, `targetId=${made.id}`))[0].action).toBe('api_key.deleted');
});

test('so does one who leaves', async () => {
  const { admin, made } = await adminWithKey();
  await admin.console().members.leave();
  expect(await statusOf(made)).toBe(401);
});

test('a lower role deletes only the keys that can do more', async () => {
  const { api, admin, made, path } = await adminWithKey();
  const agentIds = [(await api.create('/agents', { name: 'A', slug: 'a', tools: [] })).id];
  const { apiKeys } = admin.console();
  await apiKeys.create({ name: 'Tests', role: 'tester' });
  await apiKeys.create({ name: 'Gateway', role: 'gateway', agentIds });
  await apiKeys.create({ name: 'Contacts', role: 'gateway', agentIds, mayActForContacts: true });
  expect(namesIn(await api.get(`${path}/api-keys?role=tester`))).toEqual(['Made', 'Contacts']);

  await api.patch(path, { role: 'tester' });
  expect(await statusOf(made)).toBe(401);
  expect(namesIn(await api.get('/api-keys'))).toEqual(['Gateway', 'Tests', 'Key']);
  await api.patch(path, { role: 'member' });
  expect(namesIn(await api.get('/api-keys'))).toEqual(['Key']);
});

test('keys that are taken over keep working, and go with whoever took them', async () => {
  const { api, admin, made, path } = await adminWithKey();
  const heir = await addMember(instance, api, 'admin');
  await heir.console().members.update({ id: admin.id, role: 'member', keepApiKeys: true });
  await admin.console().members.leave();
  expect([await statusOf(made), (await api.get(`${path}/api-keys`)).status]).toEqual([200, 404]);

  expect(namesIn(await api.get(`/members/${heir.id}/api-keys`))).toEqual(['Made']);
  expect((await api.delete(`/members/${heir.id}?keepApiKeys=true`)).status).toBe(204);
  expect(await statusOf(made)).toBe(200);
});

test('keys that a member keeps through one of their own stay theirs', async () => {
  const { api, made, path } = await adminWithKey();
  const lowered = await restClient(instance.url, made.key).patch(path, { role: 'member', keepApiKeys: true });
  expect([lowered.status, await statusOf(made)]).toEqual([200, 200]);
  expect((await api.delete(path)).status).toBe(204);
  expect(await statusOf(made)).toBe(401);
});
