import type { Page } from '@playwright/test';
import { authorizeInPage, startOidcProvider, type OidcProvider, type Visitor } from '../test/support/oidc';
import { ADMIN, expect, expectAccessible, visitorTest } from './support/fixtures';

const SECRET = 'a client secret + symbols/%';

const test = visitorTest.extend<{ provider: OidcProvider; register: (secret?: string) => void }>({
  async provider({ browserName: _none }, provide) {
    const provider = await startOidcProvider({ accounts: { unverified: { email_verified: false } } });
    await provide(provider);
    await provider.close();
  },
  environment: ({ environment, provider }, provide) =>
    provide({
      ...environment,
      PATCHBAY_OIDC_ISSUER: provider.issuer,
      PATCHBAY_OIDC_CLIENT_ID: 'patchbay',
      PATCHBAY_OIDC_CLIENT_SECRET: SECRET,
      PATCHBAY_OIDC_NAME: 'Example ID',
    }),
  register: ({ provider, patchbay }, provide) =>
    provide((client_secret = SECRET) =>
      provider.addClient({
        client_id: 'patchbay',
        client_secret,
        redirect_uris: [`${patchbay.url}/api/auth/callback/oidc`],
      }),
    ),
});

const refusal = (page: Page) => page.getByRole('main').getByRole('alert');

/** As someone whom the provider does not remember. */
async function viaProvider(page: Page, visitor: Visitor, name = 'Continue with Example ID') {
  await page.context().clearCookies({ domain: '127.0.0.1' });
  await page.getByRole('button', { name }).click();
  await authorizeInPage(page, visitor);
}

async function signOut(page: Page) {
  await page.getByRole('button', { name: 'account menu' }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page).toHaveURL('/sign-in');
}

test('an invited person joins through the provider, and signs in with it from then on', async ({
  page,
  api,
  provider,
  register,
}) => {
  register();
  const { url } = await api.create('/members', { email: 'user@example.com', role: 'tester' });
  await page.goto('/sign-in');
  await viaProvider(page, { login: 'user' });
  await expect(refusal(page)).toContainText('open your invitation link');
  await expectAccessible(page);

  await page.goto(url);
  for (const [visitor, message] of [
    [{ deny: true }, 'cancelled or denied'],
    [{ login: 'unverified' }, 'has not verified your email'],
    [{ login: 'other' }, 'has another email address'],
  ] as const) {
    await viaProvider(page, visitor);
    await expect(refusal(page)).toContainText(message);
  }
  await viaProvider(page, { login: 'user' });
  await expect(page).toHaveURL('/');
  await signOut(page);

  await page.goto('/settings/account');
  await viaProvider(page, { login: 'user' });
  await expect(page).toHaveURL('/settings/account');
  await expect(page.getByRole('main')).toContainText('Your account has no password');
  await expectAccessible(page);
  const random = expect.stringMatching(/^\S{32,}$/);
  expect(provider.received('authorization').at(-1)!.params).toMatchObject({
    state: random,
    nonce: random,
    code_challenge_method: 'S256',
  });
  expect(provider.received('token').at(-1)).toMatchObject({ status: 200, params: { code_verifier: random } });
});

test('an account with a password is reached through the provider only once it is linked', async ({
  page,
  register,
}) => {
  register();
  await page.goto('/settings/account');
  await viaProvider(page, { login: 'admin' });
  await expect(refusal(page)).toContainText('No account here is linked');
  await page.getByLabel('Email').fill(ADMIN.email);
  await page.getByLabel('Password', { exact: true }).fill(ADMIN.password);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page).toHaveURL('/settings/account');

  await viaProvider(page, { login: 'other' }, 'Link account');
  await expect(refusal(page)).toContainText('has another email address');
  await viaProvider(page, { login: 'admin' }, 'Link account');
  await expect(page.getByRole('button', { name: 'Unlink' })).toBeVisible();
  await signOut(page);
  await viaProvider(page, { login: 'admin' });
  await expect(page.getByRole('heading', { name: 'Overview' })).toBeVisible();
});

test("another browser's answer, a wrong secret and a provider that is down are each explained", async ({
  page,
  patchbay,
  provider,
  register,
}) => {
  register();
  const start = () => page.getByRole('button', { name: 'Continue with Example ID' }).click();
  await page.goto('/sign-in');
  const leaving = page.waitForRequest((request) => request.url().startsWith(provider.issuer));
  await start();
  const foreign = await provider.authorize((await leaving).url());
  await page.getByLabel('Login').waitFor();
  await page.goto('/sign-in');
  await start();
  await page.getByLabel('Login').waitFor();
  await page.goto(foreign.href);
  await expect(refusal(page)).toContainText('started in another browser');
  expect(provider.received('token')).toEqual([]);

  register('another secret');
  await viaProvider(page, { login: 'admin' });
  await expect(refusal(page)).toContainText("find the cause in the server's log");
  expect(patchbay.output()).toContain('invalid_client');
  expect(patchbay.output()).not.toContain(SECRET);

  await provider.close();
  await start();
  await expect(refusal(page)).toContainText('could not reach Example ID');
});
