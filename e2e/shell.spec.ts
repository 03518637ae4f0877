import { startMcpServer } from '../test/support/mcp-servers';
import { expect, expectAccessible, test } from './support/fixtures';
import { changeRole } from './support/membership';

test('the command palette finds pages, tools, agents and themes by keyboard', async ({
  page,
  api,
  closing,
}) => {
  const server = closing(await startMcpServer([{ name: 'get_ticket' }]));
  const tool = await api.create('/tools', { displayName: 'Ticket desk', mcpUrl: server.url });
  const agent = await api.create('/agents', { name: 'Support', slug: 'support', tools: [] });
  await page.goto('/settings/account');
  // The theme is known only once the page has come alive.
  await expect(page.getByRole('radio', { name: 'System' })).toBeChecked();

  const palette = page.getByRole('dialog', { name: 'Command palette' });
  async function choose(typed: string, option: string) {
    await page.keyboard.press('Control+k');
    await palette.getByRole('combobox').fill(typed);
    await expect(palette.getByRole('option', { selected: true })).toHaveText(option);
    await page.keyboard.press('Enter');
    await expect(palette).toBeHidden();
  }

  await page.keyboard.press('Control+k');
  await expect(palette.getByRole('option', { name: 'Ticket desk' })).toBeAttached();
  await expectAccessible(page);
  await page.keyboard.type('nothing like it');
  await expect(palette).toContainText('Nothing matches.');
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await choose('exec', 'Executions');
  await expect(page).toHaveURL('/executions');
  await choose(' DESK ticket', 'Ticket desk');
  await expect(page).toHaveURL(`/tools/${tool.id}`);
  await choose('chat sup', 'Chat with Support');
  await expect(page).toHaveURL(`/playground?agent=${agent.id}`);
  for (const action of ['Add an inbox', 'Add a contact', 'Add a registry entry']) {
    await choose(action, action);
    await expect(page.getByRole('dialog').getByRole('textbox', { name: 'Name' })).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(page).not.toHaveURL(/new=1/);
  }
  await choose('dark', 'Dark theme');
  await page.reload();
  await expect(page.locator('html')).toHaveClass(/dark/);
});

test('the first Tab offers to skip the navigation', async ({ page }) => {
  await page.goto('/');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('link', { name: 'Skip to content' })).toBeInViewport();
  await page.keyboard.press('Enter');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('button', { name: 'Add the order example' })).toBeFocused();
});

test('on a phone the navigation opens from the top bar', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto('/');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Open navigation' }).click();
  await expectAccessible(page);
  await page.getByRole('dialog').getByRole('link', { name: 'Executions' }).click();
  await expect(page.getByRole('heading', { name: 'Executions' })).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
});

test('a role sees only the pages that it may open', async ({ page, patchbay }) => {
  const links = page.getByRole('navigation', { name: 'Main' }).getByRole('link');
  await changeRole(patchbay.dataDirectory, 'tester');
  await page.goto('/settings/api-keys');
  await expect(page).toHaveURL('/');
  await expect(links).toContainText(['Tools', 'Executions']);
  await expect(links.filter({ hasText: 'API keys' })).toHaveCount(0);

  await changeRole(patchbay.dataDirectory, 'member');
  await page.goto('/executions');
  await expect(page).toHaveURL('/chat');
  // This member is also the operator.
  await expect(links).toHaveText([
    'Chat',
    'Connectors',
    'Organization',
    'Account',
    'Organizations',
    'Certificate exceptions',
  ]);
  await page.goto('/settings');
  await expect(page.getByLabel('Name', { exact: true })).toBeDisabled();
});

test('switching organization leaves nothing of the other behind', async ({ page, api }) => {
  await api.create('/organizations', { name: 'Second organization' });
  await page.goto('/settings/api-keys');
  await expect(page.getByRole('row', { name: 'PATCHBAY_ADMIN_API_KEY' })).toBeVisible();
  await page.getByRole('button', { name: 'switch organization' }).click();
  await page.getByRole('menuitemradio', { name: 'Second organization' }).click();
  await page
    .getByRole('complementary', { name: 'Second organization' })
    .getByRole('link', { name: 'API keys' })
    .click();
  await expect(page.getByText('No API keys yet')).toBeVisible();
});

test('an unknown address says so', async ({ page }) => {
  const response = await page.goto('/no-such-page');
  expect(response?.status()).toBe(404);
  await expect(page.getByRole('heading', { name: 'Nothing here' })).toBeVisible();
  await expectAccessible(page);
});

test('pages load only from their own origin, and cannot be framed', async ({ page, patchbay }) => {
  const origins = new Set<string>();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  const response = await page.goto('/', { waitUntil: 'networkidle' });
  expect([...origins]).toEqual([patchbay.url]);
  const headers = response!.headers();
  expect(headers['content-security-policy']).toMatch(/^default-src 'self';.*frame-ancestors 'none'/);
  expect(headers['x-content-type-options']).toBe('nosniff');
  expect(headers).not.toHaveProperty('x-powered-by');
});
