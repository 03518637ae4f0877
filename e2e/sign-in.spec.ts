import type { Page } from '@playwright/test';
import { ADMIN, expect, expectAccessible, visitorTest as test } from './support/fixtures';

async function signIn(page: Page, { email = ADMIN.email, password = ADMIN.password } = {}) {
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill(password);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

const heading = (page: Page) => page.getByRole('heading', { level: 1 });

test.describe('a new instance', () => {
  test.use({ environment: {} });

  test('is claimed once, and only through its link', async ({ page, patchbay }) => {
    await page.goto('/');
    await expect(heading(page)).toHaveText('Patchbay is not set up yet');
    await page.goto('/setup?token=wrong');
    await expect(heading(page)).toHaveText('This setup link is not valid');

    await page.goto(patchbay.setupUrl!);
    await page.getByLabel('Your name').fill('Admin');
    await page.getByLabel('Email').fill('admin');
    await page.getByLabel('Password').fill(ADMIN.password);
    await page.getByRole('button', { name: 'Create account' }).click();
    await expect(page.getByLabel('Email')).toBeFocused();
    await expect(page.getByLabel('Email')).toHaveAccessibleDescription('Enter an email address.');
    await expect(page.getByLabel('Organization')).toHaveAccessibleDescription('Enter a name.');
    await expect(page.getByLabel('Password')).toHaveValue(ADMIN.password);
    await expectAccessible(page);

    await page.getByLabel('Email').fill(' Admin@Example.com ');
    await page.getByLabel('Organization').fill('Example Shop');
    await page.keyboard.press('Enter');
    await expect(heading(page)).toHaveText('Overview');
    await expect(page.getByRole('complementary', { name: 'Example Shop' })).toContainText(ADMIN.email);

    await page.goto(patchbay.setupUrl!);
    await expect(heading(page)).toHaveText('Patchbay is already set up');
  });
});

test('a wrong password is explained, and the right one leads to the page that was asked for', async ({
  page,
  patchbay,
}) => {
  await page.goto('/executions?status=failed');
  await signIn(page, { password: 'not the password' });
  await expect(page.getByLabel('Password')).toHaveAccessibleDescription(
    'The email or the password is wrong.',
  );
  await expect(page.getByLabel('Email')).toHaveValue(ADMIN.email);
  await expectAccessible(page);

  await signIn(page);
  await expect(page).toHaveURL('/executions?status=failed');
  expect(patchbay.output()).not.toMatch(/error/i);
});

test('signing in stays on the address in use, whatever the return path says', async ({ page, patchbay }) => {
  const byAddress = patchbay.url.replace('localhost', '127.0.0.1');
  await page.goto(`${byAddress}/sign-in?next=${patchbay.url.replace('http:', '')}/tools`);
  await signIn(page);
  await expect(page).toHaveURL(`${byAddress}/`);
  await expect(heading(page)).toHaveText('Overview');
});

test.describe('before any script has loaded', () => {
  test.use({ javaScriptEnabled: false });

  test('the form already signs in', async ({ page }) => {
    await page.goto('/sign-in');
    await signIn(page);
    await expect(heading(page)).toHaveText('Overview');
  });
});

test('signing out ends the session, so a copy of its cookie is useless', async ({ page, context }) => {
  await page.goto('/sign-in');
  await signIn(page);
  await page.getByRole('button', { name: 'account menu' }).click();
  await expectAccessible(page);
  const cookies = await context.cookies();
  expect(cookies).toContainEqual(
    expect.objectContaining({ name: 'patchbay.session', httpOnly: true, sameSite: 'Lax' }),
  );
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await expect(page).toHaveURL('/sign-in');

  await context.addCookies(cookies);
  await page.goto('/executions');
  await expect(heading(page)).toHaveText('Sign in to Patchbay');
  expect((await page.request.get('/executions/export')).status()).toBe(401);
});

test('a page whose session ends leads to sign-in, and back', async ({ page, context }) => {
  await page.goto('/executions?source=api');
  await signIn(page);
  await expect(heading(page)).toHaveText('Executions');
  await context.clearCookies();
  await expect(heading(page)).toHaveText('Sign in to Patchbay');
  await signIn(page);
  await expect(page).toHaveURL('/executions?source=api');
});

test('too many wrong passwords are refused, with the wait', async ({ page }) => {
  const { csrfToken } = await (await page.request.get('/api/auth/csrf')).json();
  const form = { csrfToken, email: ADMIN.email, password: 'not the password' };
  const attempt = () => page.request.post('/api/auth/callback/credentials', { form, maxRedirects: 0 });
  for (let count = 0; count < 10; count++)
    expect((await attempt()).headers().location).toMatch(/^\/sign-in\?/);
  const refused = await attempt();
  expect(refused.status()).toBe(429);
  expect(Number(refused.headers()['retry-after'])).toBeGreaterThan(0);

  await page.goto('/sign-in');
  await signIn(page);
  await expect(page.getByRole('main').getByRole('alert')).toHaveText(
    /Too many attempts. Try again in \d+ minutes./,
  );
});

test('signing in without the form also answers a relative address', async ({ request }) => {
  const { csrfToken } = await (await request.get('/api/auth/csrf')).json();
  const form = { csrfToken, email: ADMIN.email, password: ADMIN.password };
  const answer = await request.post('/api/auth/callback/credentials', { form, maxRedirects: 0 });
  expect(answer.headers().location).toBe('/');
  expect(await (await request.get('/')).text()).toContain('Get started');
});
