import type { Page } from '@playwright/test';
import { startServerBehind } from '../test/support/oauth-server';
import { authorizeInPage, startOidcProvider, type OidcProvider } from '../test/support/oidc';
import { runSql } from '../test/support/stored';
import { playgroundOf } from './support/chat';
import { test as signedIn, expect, expectAccessible } from './support/fixtures';
import { changeRole } from './support/membership';

interface Fixtures {
  oidc: OidcProvider;
  server: Awaited<ReturnType<typeof startServerBehind>>;
  /** Someone else's browser, in which nobody is signed in to Patchbay. */
  stranger: Page;
  addTool: (authSubject: string) => Promise<{ id: string }>;
}

const test = signedIn.extend<Fixtures>({
  async oidc({ closing }, provide) {
    const resourceScopes = ['notes.read', 'org.admin'];
    await provide(
      closing(await startOidcProvider({ dynamicRegistration: true, revocation: true, resourceScopes })),
    );
  },
  async server({ closing, oidc }, provide) {
    const server = closing(await startServerBehind(oidc, [{ name: 'delete_note' }]));
    server.resource.challenge.scope = 'notes.read';
    await provide(server);
  },
  stranger: async ({ browser, closing }, provide) =>
    provide(await closing(await browser.newContext()).newPage()),
  addTool: ({ api, server }, provide) =>
    provide((authSubject) => api.create('/tools', { displayName: 'Notes', mcpUrl: server.url, authSubject })),
});

const headingOf = (page: Page) => page.getByRole('heading', { level: 1 });

test('an admin trims the scopes and authorizes a shared tool, and its allowlist fills', async ({
  page,
  api,
  oidc,
  server,
  addTool,
}) => {
  server.resource.challenge.scope = undefined;
  const { id } = await addTool('shared');
  await page.goto(`/tools/${id}?tab=authorization`);
  const card = page.getByRole('region', { name: 'Authorization' });
  await expect(card).toContainText(oidc.issuer);
  await card.getByRole('button', { name: 'Authorize' }).click();
  await page.getByRole('checkbox', { name: 'org.admin' }).uncheck();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Continue' }).click();
  await authorizeInPage(page, { login: 'team' });

  await expect(headingOf(page)).toHaveText('Account connected');
  expect(oidc.received('authorization')[0]!.params.scope.split(' ').toSorted()).toEqual([
    'email',
    'notes.read',
    'offline_access',
    'openid',
    'profile',
  ]);
  await page.getByRole('link', { name: 'Back to the tool' }).click();
  await expect(page.getByRole('checkbox', { name: 'whoami' })).toBeChecked();
  await expect(page.getByRole('checkbox', { name: 'delete_note' })).not.toBeChecked();
  expect((await api.create(`/tools/${id}/call`, { name: 'whoami', arguments: {} })).modelText).toBe('team');

  await page.getByRole('tab', { name: 'Authorization' }).click();
  await card.getByRole('button', { name: 'Disconnect Notes' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Disconnect' }).click();
  await expect(card).toContainText('Not connected');
  await expect(page.getByText('Needs authorization')).toBeVisible();
  expect(oidc.received('revocation')).not.toEqual([]);
});

test("a contact authorizes by redirect, and the next call carries that contact's token", async ({
  page,
  api,
  stranger,
  addTool,
}) => {
  const { id } = await addTool('contact');
  const name = 'Customer <b>One</b>';
  const contact = await api.create('/contacts', { name, sourceId: 'one' });
  const call = () => api.post(`/tools/${id}/call`, { name: 'whoami', arguments: {}, contactId: contact.id });
  await page.goto(`/contacts/${contact.id}`);
  await page.getByRole('button', { name: 'Connect link for Notes' }).click();
  const link = await page.getByRole('textbox', { name: 'Connect link' }).inputValue();
  await expectAccessible(page);

  await stranger.goto(link);
  const callback = stranger.waitForResponse(/\/api\/mcp\/oauth\/contacts\/callback\/\?/);
  await authorizeInPage(stranger, { login: 'customer-one' });
  expect((await callback).headers()).toMatchObject({
    'cache-control': expect.stringContaining('no-store'),
    'referrer-policy': 'no-referrer',
  });
  await expect(stranger.getByRole('definition')).toHaveText([
    (await api.get('/organization')).body.name,
    'Notes',
    name,
  ]);
  await expect(stranger.getByText('Treat this code like a password')).toBeVisible();
  await expectAccessible(stranger);
  expect((await call()).status).toBe(409);

  const field = page.getByLabel('One-time code');
  await field.fill('AAAA-AAAA');
  await field.press('Enter');
  await expect(page.getByText('That code is wrong')).toBeVisible();
  await field.fill((await stranger.getByLabel('Your code').innerText()).toLowerCase());
  await field.press('Enter');
  await expect(page.getByRole('button', { name: `Disconnect ${name} from Notes` })).toBeVisible();
  expect((await call()).body.modelText).toBe('customer-one');
});

test('a member connects and disconnects on My connectors', async ({ page, api, patchbay, addTool }) => {
  const { id } = await addTool('member');
  await changeRole(patchbay.dataDirectory, 'member');
  const grants = async () => (await api.get(`/tools/${id}/grants`)).body.results;
  await page.goto('/connectors');
  await page.getByRole('button', { name: 'Connect Notes', exact: true }).click();
  await authorizeInPage(page);
  await page.getByRole('link', { name: 'Back to my connectors' }).click();
  const row = page.getByRole('list', { name: 'My connectors' }).getByRole('listitem');
  await expect(row).toContainText('Connected');
  expect(await grants()).toMatchObject([{ status: 'active', holder: { kind: 'member' } }]);
  await expectAccessible(page);

  await row.getByRole('button', { name: 'Disconnect Notes' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Disconnect' }).click();
  await expect(row).toContainText('Not connected');
  expect(await grants()).toEqual([]);
});

test('each failure says what happened, and stores no grant', async ({
  page,
  api,
  patchbay,
  oidc,
  stranger,
  addTool,
}) => {
  const { id } = await addTool('member');
  async function newLink() {
    await page.goto('/connectors');
    const request = page.waitForRequest(`${oidc.issuer}/auth?*`);
    await page.getByRole('button', { name: 'Connect Notes', exact: true }).click();
    await page.getByLabel('Login').waitFor();
    return (await request).url();
  }
  async function expectFailure(on: Page, heading: string) {
    await expect(headingOf(on)).toHaveText(heading);
    await expect(on.getByRole('definition').nth(1)).toHaveText('Notes');
    expect([(await api.get(`/tools/${id}/grants`)).body.count, oidc.received('token')]).toEqual([0, []]);
  }

  await test.step('a denial, and its replay', async () => {
    await newLink();
    await authorizeInPage(page, { deny: true });
    await expectFailure(page, 'Access was denied');
    expect((await page.reload())!.status()).toBe(400);
    await expectFailure(page, 'This link was already used');
  });

  await test.step('a wrong issuer', async () => {
    const back = await oidc.authorize(await newLink());
    back.searchParams.set('iss', 'https://other.example');
    await page.goto(back.href);
    await expectFailure(page, 'The wrong sign-in service answered');
    await expectAccessible(page);
  });

  await test.step('a forwarded link, which its starter cannot finish either', async () => {
    await stranger.goto(await newLink());
    await authorizeInPage(stranger, { login: 'someone-else' });
    await expectFailure(stranger, 'This link was meant for someone else');
    await page.goto(stranger.url());
    await expectFailure(page, 'This link was already used');
  });

  await test.step('an expired link', async () => {
    const back = await oidc.authorize(await newLink());
    await runSql(patchbay.dataDirectory, 'UPDATE "AuthorizationFlow" SET "expiresAt" = "createdAt"');
    await page.goto(back.href);
    // Upkeep may have deleted the row by now, and the page then knows no names.
    await expect(headingOf(page)).toContainText('This link has expired');
    expect([(await api.get(`/tools/${id}/grants`)).body.count, oidc.received('token')]).toEqual([0, []]);
  });
});

test('a popup hands over its code even when the provider cuts it off from its opener', async ({
  page,
  api,
  oidc,
  addTool,
}) => {
  oidc.provider.use(async (context, next) => {
    await next();
    context.set('cross-origin-opener-policy', 'same-origin');
  });
  const { id } = await addTool('member');
  const agent = await api.create('/agents', {
    name: 'Assistant',
    slug: 'assistant',
    tools: [{ toolId: id }],
  });
  await page.goto(`/playground?agent=${agent.id}`);
  await playgroundOf(page).openCommand('connect');
  const opening = page.context().waitForEvent('page');
  await page.getByRole('log').getByRole('button', { name: 'Connect Notes' }).click();
  const popup = await opening;
  await popup.getByLabel('Login').waitFor();
  expect(await popup.evaluate(() => window.opener)).toBeNull();
  await authorizeInPage(popup);
  await expect
    .poll(async () => (await api.get(`/tools/${id}/grants`)).body.results)
    .toMatchObject([{ status: 'active' }]);
});
