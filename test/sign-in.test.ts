import { expect, test } from 'vitest';
import { startInstance, type Instance } from './support/instance';
import { ADMIN } from './support/rest-client';
import { closedAfterTest } from './support/suite';

const UNCLAIMED = { PATCHBAY_ADMIN_EMAIL: '', PATCHBAY_ADMIN_PASSWORD: '', PATCHBAY_ADMIN_API_KEY: '' };

const signIn = ({ host }: Instance, password = ADMIN.password, address = '127.0.0.1') =>
  host.signIn({
    email: ' Admin@Example.com ',
    password,
    headers: new Headers({ 'x-patchbay-client-address': address }),
  });

test('only the setup link claims an instance, and only once', async () => {
  const instance = closedAfterTest(await startInstance(UNCLAIMED));
  const token = new URL(instance.setupUrl!).searchParams.get('token');
  const claim = (given: unknown, email = ADMIN.email) =>
    instance.host.completeSetup({
      token: given,
      name: 'Admin',
      email,
      password: ADMIN.password,
      organizationName: 'Shop',
    });

  await expect(claim('guess')).rejects.toThrow(/setup link is not valid/);
  await expect(claim('')).rejects.toThrow(/setup link is not valid/);
  const outcomes = await Promise.allSettled([claim(token), claim(token), claim(token)]);
  expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  await expect(claim(token, 'second@example.com')).rejects.toThrow(/already set up/);

  const viewer = await instance.host.clientFor(await signIn(instance)).viewer.get();
  expect(viewer).toMatchObject({ role: 'owner', isOperator: true, organization: { name: 'Shop' } });
});

test('signing out, or changing the password elsewhere, ends a session at once', async () => {
  const instance = closedAfterTest(await startInstance());
  const [here, there, gone] = [await signIn(instance), await signIn(instance), await signIn(instance)];
  const viewerOf = (session: string) => instance.host.clientFor(session).viewer.get();
  await instance.host.signOut(gone);
  await expect(viewerOf(gone)).rejects.toMatchObject({ code: 'UNAUTHORIZED' });

  const { changePassword } = instance.host.clientFor(here).viewer;
  await expect(changePassword({ currentPassword: 'wrong', password: 'the next password' })).rejects.toThrow(
    /not your current/,
  );
  await changePassword({ currentPassword: ADMIN.password, password: 'the next password' });
  await expect(viewerOf(there)).rejects.toMatchObject({ code: 'UNAUTHORIZED' });
  expect((await viewerOf(here)).email).toBe(ADMIN.email);
  await expect(signIn(instance)).rejects.toThrow(/wrong/);
  expect(await signIn(instance, 'the next password')).toBeTypeOf('string');
});

test('guesses are limited even in parallel, without locking out another address', async () => {
  const instance = closedAfterTest(await startInstance());
  const refusals = await Promise.all(
    Array.from({ length: 15 }, () => signIn(instance, 'guess').catch((error) => error)),
  );
  expect(refusals.filter(({ code }) => code === 'UNAUTHORIZED')).toHaveLength(10);
  await expect(signIn(instance)).rejects.toMatchObject({
    code: 'TOO_MANY_REQUESTS',
    data: { retryAfterSeconds: expect.any(Number) },
  });
  expect(await signIn(instance, ADMIN.password, '127.0.0.9')).toBeTypeOf('string');
});

test("the console's calls need a header that another site cannot send", async () => {
  const instance = closedAfterTest(await startInstance());
  const session = await signIn(instance);
  const post = (headers: HeadersInit) =>
    instance.host.handleRpc(
      new Request(`${instance.url}/api/rpc/viewer/get`, { method: 'POST', headers }),
      session,
    );
  expect([(await post({})).status, (await post({ 'x-csrf-token': 'orpc' })).status]).toEqual([403, 200]);
});
