import { expect, test } from 'vitest';
import { restClient } from '../support/rest-client';
import { sharedInstance } from '../support/suite';
import { accept, addTeam, newEmail, signIn, trailOf } from './people';

const instance = sharedInstance();

test('the operator owns a new organization, whose creation no other trail shows', async () => {
  const { id } = await instance.api.create('/organizations', { name: ' Second ' });
  const operator = await signIn(instance);
  await operator.console().viewer.switchOrganization({ organizationId: id });
  expect(await operator.console().viewer.get()).toMatchObject({
    role: 'owner',
    organization: { name: 'Second' },
  });
  expect((await operator.console().auditEvents.list({})).results).toMatchObject([
    { action: 'organization.created', details: { name: 'Second' } },
  ]);
  expect(JSON.stringify(await trailOf(instance.api))).not.toMatch(new RegExp(`Second|${id}`));
});

test('an owner can be invited again only until one has joined', async () => {
  const created = await instance.api.create('/organizations', {
    name: 'Customer',
    ownerEmail: 'typo@example.com',
  });
  expect(created).toMatchObject({ memberCount: 0, owners: [], invitedOwner: 'typo@example.com' });
  const path = `/organizations/${created.id}/owner-invitation`;
  const owner = await accept(instance, await instance.api.create(path, { email: newEmail() }));

  await expect(accept(instance, created.invitation)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  expect((await instance.api.post(path, { email: newEmail() })).status).toBe(409);
  expect((await instance.api.get('/organizations?search=custom')).body.results).toMatchObject([
    { memberCount: 1, owners: [owner.email], invitedOwner: null },
  ]);
  await expect(
    (await signIn(instance)).console().viewer.switchOrganization({ organizationId: created.id }),
  ).rejects.toMatchObject({ code: 'NOT_FOUND' });
});

test('no owner is the operator, nor is a key that the operator made', async () => {
  const { key } = await instance.api.create('/api-keys', { name: 'Key', role: 'owner' });
  const team = await addTeam(instance);
  for (const api of [restClient(instance.url, key), team.api]) {
    expect((await api.get('/organizations')).status).toBe(403);
    expect((await api.get('/certificate-exceptions')).status).toBe(403);
  }
  await expect(team.owner.console().organizations.create({ name: 'Mine' })).rejects.toMatchObject({
    code: 'FORBIDDEN',
  });
});

test('a tab that shows another organization reads and writes nothing, and can switch back', async () => {
  const { sessionId, console } = await signIn(instance);
  const shown = (await console().organization.get()).id;
  async function fromTab(path: string, json: object) {
    const request = new Request(`http://localhost/api/rpc/${path}`, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        'x-csrf-token': 'orpc',
        'x-patchbay-organization': shown,
      },
      body: JSON.stringify({ json }),
    });
    return (await instance.host.handleRpc(request, sessionId)).status;
  }
  const { id } = await console().organizations.create({ name: 'Elsewhere' });
  await console().viewer.switchOrganization({ organizationId: id });

  expect(await fromTab('organization/update', { name: 'Renamed' })).toBe(409);
  expect(await fromTab('members/list', {})).toBe(409);
  expect(await console().organization.get()).toMatchObject({ name: 'Elsewhere' });
  expect(await fromTab('viewer/switchOrganization', { organizationId: shown })).toBe(200);
  expect(await fromTab('organization/update', { name: 'Renamed' })).toBe(200);
  expect(await console().organization.get()).toMatchObject({ id: shown, name: 'Renamed' });
});
