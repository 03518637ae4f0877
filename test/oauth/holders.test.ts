import { expect, test } from 'vitest';
import { addMember } from '../members/people';
import { sharedInstance } from '../support/suite';
import { addContact, addProtected } from './world';

const instance = sharedInstance();

test.each(['member', 'tester'] as const)('a %s acts only for their own grant', async (role) => {
  const { grants } = (await addMember(instance, instance.api, role)).console();
  const forbidden = { code: 'FORBIDDEN' };
  for (const authSubject of ['shared', 'contact'] as const) {
    const world = await addProtected(instance, { authSubject });
    await world.connectAs();
    const address = { id: world.tool.id, contactId: world.contactId };
    await expect(grants.authorize(address)).rejects.toMatchObject(forbidden);
    await expect(grants.confirm({ ...address, code: 'ABCD-EFGH' })).rejects.toMatchObject(forbidden);
    await expect(grants.revoke(address)).rejects.toMatchObject(forbidden);
    expect(await world.whoami()).toBe('ada');
  }
  const { id } = (await addProtected(instance, { authSubject: 'member' })).tool;
  await expect(grants.authorize({ id, scope: 'org.admin' })).rejects.toMatchObject(forbidden);
  expect(await grants.authorize({ id })).toMatchObject({ finish: 'session' });
});

test('the holder has to fit the tool', async () => {
  const contactId = await addContact(instance);
  const anonymous = await instance.api.create('/contacts', { name: 'Visitor' });
  const cases = [
    ['contact', { contactId: null }, 'Say which one'],
    ['contact', { contactId: anonymous.id }, 'anonymous'],
    ['contact', { handOver: 'popup' }, 'API key'],
    ['shared', { contactId }, 'Leave contactId out'],
    ['member', {}, 'My connectors'],
  ] as const;
  for (const [authSubject, input, cause] of cases) {
    const world = await addProtected(instance, { authSubject });
    expect(await world.start(input)).toMatchObject({
      status: 400,
      body: { message: expect.stringContaining(cause) },
    });
    expect(world.authority.requests).toEqual([]);
  }
});

test("another organization's contact is not found, in the query either", async () => {
  const world = await addProtected(instance, { authSubject: 'shared' });
  await world.connectAs();
  const foreign = await addContact(await instance.addOrganization());
  expect((await instance.api.delete(`${world.path}/authorize?contactId=${foreign}`)).status).toBe(404);
  expect(await world.whoami()).toBe('ada');
});

test.each(['tool', 'contact'])(
  'deleting the %s revokes the grant, and tokens that await a code',
  async (what) => {
    const world = await addProtected(instance);
    const { accessTokens, refreshTokens } = world.authority;
    await world.connectAs();
    await world.signIn();
    expect([accessTokens.size, refreshTokens.size]).toEqual([2, 2]);
    const path = what === 'tool' ? world.path : `/contacts/${world.contactId}`;
    expect((await instance.api.delete(path)).status).toBe(204);
    expect([accessTokens.size, refreshTokens.size]).toEqual([0, 0]);
  },
);

test.each([
  ['hangs', () => true],
  ['breaks', (response: any) => response.destroy()],
])('disconnecting works when the revocation %s', async (_fault, answer) => {
  const world = await addProtected(instance);
  await world.connectAs();
  world.authority.settings.intercept = ({ path }, response) => path === '/revoke' && answer(response);
  expect((await instance.api.delete(`${world.path}/authorize?contactId=${world.contactId}`)).status).toBe(
    204,
  );
  expect([await world.whoami(), await world.grants()]).toEqual(['AUTHORIZATION_REQUIRED', []]);
});

test('connecting another account takes effect on the next call, in a new MCP session', async () => {
  const world = await addProtected(instance);
  for (const user of ['ada', 'ben']) {
    await world.connectAs(user);
    expect(await world.whoami()).toBe(user);
  }
  expect(new Set(world.mcp.received('tools/call').map(({ headers }) => headers['mcp-session-id'])).size).toBe(
    2,
  );
  expect(await world.grants()).toHaveLength(1);
});
