import { expect, test } from 'vitest';
import { resetPassword } from '@/lib/features/members/passwords';
import { restClient } from '../support/rest-client';
import { storedText } from '../support/stored';
import { sharedInstance } from '../support/suite';
import { accept, addMember, addTeam, newEmail, PASSWORD, signIn, tokenOf, trailOf } from './people';

const instance = sharedInstance();
const stateOf = async (invitation: { url: string }) =>
  (await instance.host.viewInvitation(tokenOf(invitation))).state;
const invite = (email = newEmail()) => instance.api.create('/members', { email, role: 'tester' });

test('a link is shown once, is stored nowhere, and makes one member', async () => {
  const invitation = await invite('  New.Person@Example.com\n');
  const token = tokenOf(invitation);
  expect(invitation.url).toBe(`${instance.runtime.publicUrl}/invite?token=${token}`);
  const stored = await storedText(instance.dataDirectory);
  expect(stored).toContain('new.person@example.com');
  const shown = await Promise.all(
    ['/invitations', '/audit-events'].map(async (path) => (await instance.api.get(path)).text),
  );
  expect([stored, ...shown, ...instance.logLines].join()).not.toContain(token);

  await expect(instance.host.joinAsNewAccount({ token, name: ' ', password: 'short' })).rejects.toMatchObject(
    {
      data: { fields: { name: 'Enter a name.', password: 'Use at least 8 characters.' } },
    },
  );
  const attempts = await Promise.allSettled([1, 2, 3].map(() => accept(instance, invitation)));
  const joined = attempts.filter((attempt) => attempt.status === 'fulfilled');
  expect(joined).toHaveLength(1);
  expect(await joined[0]!.value.console().viewer.get()).toMatchObject({
    email: 'new.person@example.com',
    role: 'tester',
    isOperator: false,
  });
  expect(await stateOf(invitation)).toBe('invalid');
  expect(await trailOf(instance.api, 'action=member.joined')).toHaveLength(1);
  expect((await instance.api.post('/members', { email: 'NEW.person@example.com' })).status).toBe(409);
});

test('a link stops working when it expires, is revoked or is replaced', async () => {
  const [expired, revoked, replaced] = [await invite(), await invite(), await invite()];
  await instance.runtime.db.invitation.update({ where: { id: expired.id }, data: { expiresAt: new Date() } });
  await instance.api.delete(`/invitations/${revoked.id}`);
  const replacement = await invite(replaced.email);

  expect(await Promise.all([expired, revoked, replaced, replacement].map(stateOf))).toEqual([
    'expired',
    'invalid',
    'invalid',
    'open',
  ]);
  for (const invitation of [expired, revoked, replaced]) {
    await expect(accept(instance, invitation)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  }
  expect((await instance.api.get('/invitations')).body.results).toMatchObject([
    { id: replacement.id, isExpired: false },
    { id: expired.id, isExpired: true },
  ]);
  expect(await trailOf(instance.api, 'action=invitation.revoked')).toMatchObject([
    { details: { name: revoked.email } },
  ]);
});

test('a link grants nothing that its sender no longer could', async () => {
  const { api } = await addTeam(instance);
  const sender = await addMember(instance, api, 'owner');
  const send = (role: 'owner' | 'admin') => sender.console().members.invite({ email: newEmail(), role });
  const links = [await send('owner'), await send('admin')];
  await api.patch(`/members/${sender.id}`, { role: 'admin' });
  expect(await Promise.all(links.map(stateOf))).toEqual(['invalid', 'open']);
  await api.patch(`/members/${sender.id}`, { role: 'tester' });
  expect(await stateOf(links[1]!)).toBe('invalid');

  const { id, key } = await api.create('/api-keys', { name: 'Script', role: 'admin' });
  const byKey = await restClient(instance.url, key).create('/members', { email: newEmail() });
  await api.delete(`/api-keys/${id}`);
  expect(await stateOf(byKey)).toBe('invalid');
});

test('an existing account joins only while signed in, and keeps its password', async () => {
  const { owner } = await addTeam(instance);
  const invitation = await invite(owner.email);
  const token = tokenOf(invitation);
  expect(await instance.host.viewInvitation(token)).toMatchObject({ hasAccount: true });

  await expect(
    instance.host.joinAsNewAccount({ token, name: 'Other', password: 'a chosen password' }),
  ).rejects.toMatchObject({ code: 'CONFLICT' });
  await expect(signIn(instance, owner.email, 'a chosen password')).rejects.toMatchObject({
    code: 'UNAUTHORIZED',
  });
  for (const sessionId of [undefined, 'no session', (await signIn(instance)).sessionId]) {
    await expect(instance.host.joinSignedIn(token, sessionId)).rejects.toMatchObject({ code: 'FORBIDDEN' });
  }
  expect((await owner.console().viewer.get()).organizations).toHaveLength(1);

  await instance.host.joinSignedIn(token, (await signIn(instance, owner.email)).sessionId);
  expect((await owner.console().viewer.get()).organizations).toHaveLength(2);
});

test("taking someone's address gains nothing, and a reset gives it back", async () => {
  const email = newEmail();
  const squatter = await addMember(instance, (await addTeam(instance)).api, 'member', email);
  const invitation = await invite(email);
  expect((await squatter.console().viewer.get()).organizations).toHaveLength(1);

  const password = await resetPassword(instance.runtime.db, email);
  await instance.host.joinSignedIn(tokenOf(invitation), (await signIn(instance, email, password!)).sessionId);
  await expect(squatter.console().viewer.get()).rejects.toMatchObject({ code: 'UNAUTHORIZED' });
  await expect(signIn(instance, email, PASSWORD)).rejects.toMatchObject({ code: 'UNAUTHORIZED' });
});
