import { expect, test, vi } from 'vitest';
import { cookieOf } from '../oauth/world';
import { openCallback, startOAuthServer } from '../support/oauth-server';
import { ADMIN } from '../support/rest-client';
import { closedAfterTest, sharedInstance } from '../support/suite';
import { addMember, addTeam, memberIdOf, newEmail, signIn, tokenOf, trailOf } from './people';

const instance = sharedInstance();

test('a new role counts from the next request, and is audited with the old one', async () => {
  const { api } = await addTeam(instance);
  const person = await addMember(instance, api, 'member');
  await expect(person.console().tools.list({})).rejects.toMatchObject({ code: 'FORBIDDEN' });
  expect((await api.patch(`/members/${person.id}`, { role: 'tester' })).body).toMatchObject({
    email: person.email,
    role: 'tester',
  });
  expect(await person.console().tools.list({})).toMatchObject({ count: 0 });
  expect((await trailOf(api))[0]).toMatchObject({
    action: 'member.role_changed',
    targetId: person.id,
    details: { name: person.email, previousRole: 'member', role: 'tester' },
  });
  expect((await api.get('/members?role=tester')).body.count).toBe(1);
});

test('an admin grants and touches no role above their own', async () => {
  const { api, owner } = await addTeam(instance);
  await addMember(instance, api, 'owner');
  const admin = await addMember(instance, api, 'admin');
  const invitation = await api.create('/members', { email: newEmail(), role: 'owner' });
  const { members, invitations } = admin.console();
  for (const attempt of [
    () => members.update({ id: admin.id, role: 'owner' }),
    () => members.update({ id: owner.id, role: 'member' }),
    () => members.delete({ id: owner.id }),
    () => members.invite({ email: newEmail(), role: 'owner' }),
    () => members.invite({ email: invitation.email, role: 'member' }),
    () => invitations.delete({ id: invitation.id }),
  ]) {
    await expect(attempt()).rejects.toMatchObject({
      code: 'FORBIDDEN',
      message: expect.stringMatching(/Only an owner/),
    });
  }
  expect(await members.invite({ email: newEmail(), role: 'admin' })).toMatchObject({ role: 'admin' });
});

test('the last owner cannot be demoted, be removed or leave', async () => {
  const { api, owner } = await addTeam(instance);
  expect((await api.patch(`/members/${owner.id}`, { role: 'admin' })).body.message).toMatch(/needs an owner/);
  expect((await api.delete(`/members/${owner.id}`)).status).toBe(409);
  await expect(owner.console().members.leave()).rejects.toMatchObject({ code: 'CONFLICT' });
  expect((await api.patch(`/members/${owner.id}`, { role: 'owner' })).status).toBe(200);
  expect((await api.delete('/viewer/membership')).status).toBe(403);
});

test('of owners who all go at once, one stays', async () => {
  const { api, owner } = await addTeam(instance);
  const second = await addMember(instance, api, 'owner');
  const third = await addMember(instance, api, 'owner');
  await Promise.allSettled([
    api.patch(`/members/${owner.id}`, { role: 'admin', keepApiKeys: true }),
    api.delete(`/members/${second.id}`),
    third.console().members.leave(),
  ]);
  expect((await api.get('/members?role=owner')).body.count).toBe(1);
});

test('a request that was under way when its sender was demoted invites nobody', async () => {
  const { api } = await addTeam(instance);
  const admin = await addMember(instance, api, 'admin');
  const underWay = admin.console();
  await underWay.viewer.get();
  await api.patch(`/members/${admin.id}`, { role: 'member' });
  await expect(underWay.members.invite({ email: newEmail(), role: 'admin' })).rejects.toMatchObject({
    code: 'FORBIDDEN',
  });
});

test('a removed member is signed out, and their conversations and invitations are gone', async () => {
  const { api } = await addTeam(instance);
  const admin = await addMember(instance, api, 'admin');
  const agent = await api.create('/agents', { name: 'Agent', slug: 'agent', tools: [] });
  const conversation = await admin.console().conversations.create({ agentId: agent.id });
  const sent = await admin.console().members.invite({ email: newEmail(), role: 'admin' });
  const others = await api.create('/members', { email: newEmail() });
  const removed = vi.fn<(holderId: string) => void>();
  instance.runtime.changes.on('holderRemoved', removed);

  expect((await api.delete(`/members/${admin.id}`)).status).toBe(204);
  await expect(admin.console().viewer.get()).rejects.toMatchObject({ code: 'UNAUTHORIZED' });
  await expect(signIn(instance, admin.email)).rejects.toMatchObject({ code: 'UNAUTHORIZED' });
  expect(removed).toHaveBeenCalledWith(admin.id);
  expect(await instance.runtime.db.conversation.count({ where: { id: conversation.id } })).toBe(0);
  expect(await instance.host.viewInvitation(tokenOf(sent))).toEqual({ state: 'invalid' });
  expect(await instance.host.viewInvitation(tokenOf(others))).toMatchObject({ state: 'open' });
  expect((await trailOf(api))[0]).toMatchObject({ action: 'member.removed', details: { name: admin.email } });
  expect(await addMember(instance, api, 'member', admin.email)).toMatchObject({ email: admin.email });
});

test("removing a member revokes their grants at the server, and a refused removal revokes nobody's", async () => {
  const { api, owner } = await addTeam(instance);
  const person = await addMember(instance, api, 'member');
  const server = closedAfterTest(await startOAuthServer());
  const { id } = await api.create('/tools', {
    displayName: 'Mail',
    mcpUrl: server.url,
    authSubject: 'member',
  });
  for (const holder of [owner, person]) {
    const { url } = await holder.console().grants.authorize({ id });
    await openCallback(
      await server.authority.authorize(url, { login: holder.email }),
      await cookieOf(instance, holder),
    );
  }
  expect(server.authority.refreshTokens.size).toBe(2);

  await api.delete(`/members/${owner.id}`);
  await api.delete(`/members/${person.id}`);
  expect([...server.authority.refreshTokens.values()]).toMatchObject([{ user: owner.email }]);
  expect(await instance.runtime.db.grant.findMany({ where: { toolId: id } })).toMatchObject([
    { holderId: owner.id },
  ]);
});

test('a session falls back to another organization, whose conversations stay', async () => {
  const [first, second] = [await addTeam(instance), await addTeam(instance)];
  const person = await addMember(instance, first.api, 'tester');
  async function converse({ api }: typeof first) {
    const agent = await api.create('/agents', { name: 'Agent', slug: 'agent', tools: [] });
    return (await person.console().conversations.create({ agentId: agent.id })).id;
  }
  const kept = await converse(first);
  const invitation = await second.api.create('/members', { email: person.email, role: 'admin' });
  await instance.host.joinSignedIn(tokenOf(invitation), person.sessionId);
  const gone = await converse(second);

  await person.console().members.leave();
  expect(await person.console().viewer.get()).toMatchObject({
    role: 'tester',
    organizations: [{ id: first.id }],
  });
  expect(
    await instance.runtime.db.conversation.findMany({ where: { id: { in: [kept, gone] } } }),
  ).toMatchObject([{ id: kept }]);
  await expect(
    person.console().viewer.switchOrganization({ organizationId: second.id }),
  ).rejects.toMatchObject({ code: 'NOT_FOUND' });
  expect((await trailOf(second.api))[0]).toMatchObject({ action: 'member.left', actorName: 'Invited' });
});

test('the operator keeps one organization', async () => {
  await addMember(instance, instance.api, 'owner');
  const { status, body } = await instance.api.delete(
    `/members/${await memberIdOf(instance.api, ADMIN.email)}`,
  );
  expect({ status, message: body.message }).toEqual({
    status: 409,
    message: expect.stringMatching(/operator's only/),
  });
  expect(await (await signIn(instance)).console().viewer.get()).toMatchObject({ role: 'owner' });
});
