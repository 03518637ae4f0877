import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import type { OidcPurpose } from '@/lib/features/members/oidc';
import { resetPassword } from '@/lib/features/members/passwords';
import { readSettings } from '@/lib/platform/settings';
import { startInstance } from '../support/instance';
import { startOidcProvider } from '../support/oidc';
import { closedAfterTest, sharedInstance } from '../support/suite';
import { addMember, addTeam, browserOf, newEmail, signIn, tokenOf, trailOf } from './people';

// The exchange with a real provider runs inside Next.js, and so is tested in the browser. These are the rules after it.
const SETTINGS = { PATCHBAY_OIDC_ISSUER: 'https://id.example.com', PATCHBAY_OIDC_CLIENT_ID: 'patchbay' };
const instance = sharedInstance(SETTINGS);

const identity = (email = newEmail()) => ({ sub: randomUUID(), email, email_verified: true, name: 'Remote' });
const arrive = (claims: object, purpose: OidcPurpose = { kind: 'sign_in' }) =>
  instance.host.oidc!.admit(claims, purpose);
const invitation = async (email: string) =>
  ({ kind: 'join', token: tokenOf(await instance.api.create('/members', { email })) }) as const;
const consoleOf = (outcome: any) => browserOf(instance, outcome.sessionId).console();

test('an invitation makes an account without a password, found by its subject from then on', async () => {
  const claims = identity();
  const purpose = await invitation(claims.email);
  expect(await arrive(claims)).toEqual({ refusal: 'not_linked' });
  const { viewer } = consoleOf(await arrive({ ...claims, email: claims.email.toUpperCase() }, purpose));
  expect(await viewer.get()).toMatchObject({
    name: 'Remote',
    hasPassword: false,
    singleSignOn: { name: 'id.example.com', isLinked: true },
  });
  expect(await arrive(claims, purpose)).toEqual({ refusal: 'invitation_gone' });

  expect(await consoleOf(await arrive({ ...claims, email: newEmail() })).viewer.get()).toMatchObject({
    email: claims.email,
  });
  expect(await arrive(identity(claims.email))).toEqual({ refusal: 'not_linked' });
  await expect(signIn(instance, claims.email, '')).rejects.toMatchObject({ code: 'UNAUTHORIZED' });
  await expect(
    viewer.changePassword({ currentPassword: '', password: 'a chosen password' }),
  ).rejects.toMatchObject({ code: 'CONFLICT' });
  await expect(viewer.unlinkSingleSignOn()).rejects.toMatchObject({ code: 'CONFLICT' });
});

test.each([
  [{ email: undefined }, 'no_email'],
  [{ email: 7 }, 'no_email'],
  [{ email_verified: false }, 'unverified_email'],
  [{ email_verified: 'false' }, 'unverified_email'],
  [{ email: 'other@example.com' }, 'other_email'],
])('%j is refused as %s, when joining and when linking', async (wrong, refusal) => {
  const claims = identity();
  const purpose = await invitation(claims.email);
  expect(await arrive({ ...claims, ...wrong }, purpose)).toEqual({ refusal });
  expect(await instance.host.viewInvitation(purpose.token)).toMatchObject({
    state: 'open',
    hasAccount: false,
  });
  const { sessionId } = await addMember(instance, instance.api, 'member', claims.email);
  expect(await arrive({ ...claims, ...wrong }, { kind: 'link', sessionId })).toEqual({ refusal });
});

test('a verified email never reaches an account that someone else made with it', async () => {
  const real = identity();
  const squatter = await addMember(instance, (await addTeam(instance)).api, 'member', real.email);
  const planted = { ...identity(real.email), email_verified: undefined };
  await arrive(planted, { kind: 'link', sessionId: squatter.sessionId });
  expect(await arrive(planted)).toHaveProperty('sessionId');

  expect(await arrive(real)).toEqual({ refusal: 'not_linked' });
  expect(await arrive(real, await invitation(real.email))).toEqual({ refusal: 'account_exists' });
  expect((await squatter.console().viewer.get()).organizations).toHaveLength(1);

  await resetPassword(instance.runtime.db, real.email);
  expect(await arrive(planted)).toEqual({ refusal: 'not_linked' });
});

test('a signed-in member links an identity, joins with it, and unlinks it', async () => {
  const { api, owner } = await addTeam(instance);
  const claims = identity(owner.email);
  const link = { kind: 'link', sessionId: owner.sessionId } as const;
  expect(await arrive(claims, { ...link, sessionId: undefined })).toEqual({ refusal: 'signed_out' });
  expect(await arrive(claims, link)).toEqual({ sessionId: owner.sessionId });

  expect(await arrive(claims, { ...link, sessionId: (await signIn(instance)).sessionId })).toEqual({
    refusal: 'linked_elsewhere',
  });
  expect(await arrive(claims, await invitation(newEmail()))).toEqual({ refusal: 'linked_elsewhere' });
  const joined = await arrive(claims, await invitation(owner.email));
  expect(await consoleOf(joined).viewer.get()).toMatchObject({ email: owner.email, role: 'member' });

  await owner.console().viewer.unlinkSingleSignOn();
  expect(await arrive(claims)).toEqual({ refusal: 'not_linked' });
  await expect(consoleOf(joined).viewer.get()).rejects.toMatchObject({ code: 'UNAUTHORIZED' });
  expect(await trailOf(api, 'action=single_sign_on')).toMatchObject([
    { action: 'single_sign_on.unlinked' },
    { action: 'single_sign_on.linked' },
  ]);
});

test('nobody gets in without a membership', async () => {
  const claims = identity();
  await consoleOf(await arrive(claims, await invitation(claims.email))).members.leave();
  expect(await arrive(claims)).toEqual({ refusal: 'not_linked' });
});

test('the same subject at another issuer is someone else', async () => {
  const before = closedAfterTest(await startInstance(SETTINGS));
  const claims = identity('admin@example.com');
  await before.host.oidc!.admit(claims, { kind: 'link', sessionId: (await signIn(before)).sessionId });
  expect(await before.host.oidc!.admit(claims, { kind: 'sign_in' })).toHaveProperty('sessionId');
  await before.stop();
  const after = closedAfterTest(
    await startInstance({
      ...SETTINGS,
      PATCHBAY_OIDC_ISSUER: 'https://other.example.com',
      PATCHBAY_DATA_DIR: before.dataDirectory,
    }),
  );
  expect(await after.host.oidc!.admit(claims, { kind: 'sign_in' })).toEqual({ refusal: 'not_linked' });
});

test('requests to the provider pass the network guard', async () => {
  const { issuer } = closedAfterTest(await startOidcProvider());
  const discovery = `${issuer}/.well-known/openid-configuration`;
  expect(await (await instance.host.oidc!.fetchFor(new Headers())(discovery)).clone().json()).toMatchObject({
    issuer,
  });
  const strict = closedAfterTest(await startInstance({ ...SETTINGS, PATCHBAY_INTERNAL_CIDRS: '' }));
  await expect(strict.host.oidc!.fetchFor(new Headers())(discovery)).rejects.toThrow(
    /PATCHBAY_INTERNAL_CIDRS/,
  );
});

test('half of the settings is refused at start', () => {
  expect(() => readSettings({ PATCHBAY_OIDC_CLIENT_SECRET: 'secret' })).toThrow(
    /PATCHBAY_OIDC_ISSUER is needed.*\nPATCHBAY_OIDC_CLIENT_ID is needed/,
  );
});
