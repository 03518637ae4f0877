import type { Page } from '@playwright/test';
import { startMcpServer } from '../test/support/mcp-servers';
import { button, checkbox, field, test, TOKEN } from './support/desk';
import { expect, expectAccessible } from './support/fixtures';
import { changeRole } from './support/membership';

const rawMcpHeader = { Authorization: `Bearer ${TOKEN}` };
const card = (page: Page, name: string) => page.getByRole('region', { name });

async function openSettings(page: Page, path: string) {
  await page.goto(path);
  await expect(checkbox(page, 'get_ticket')).toBeChecked();
  await page.getByRole('tab', { name: 'Settings' }).click();
}

test('the list shows what needs attention, and is searched, filtered and sorted', async ({
  page,
  desk,
  api,
}) => {
  const changed = await desk.add({ rawMcpHeader });
  const down = await desk.add({ displayName: 'Archive' });
  await desk.add({ displayName: 'Billing', isActive: false });
  desk.tools[0]!.description = 'Reads a ticket.';
  await api.get(`${changed.path}/server-tools`);
  desk.goDown();
  await api.get(`${down.path}/server-tools`);

  const rows = page.locator('tbody tr');
  await page.goto('/tools');
  await expect(rows).toHaveText([
    /Billing.*Switched off/,
    /Archive.*Unreachable.*500.*Organization-wide/,
    /1 changed.*Connected.*Authorization4 of 6/,
  ]);
  await expectAccessible(page);
  await button(page, 'Name').click();
  await expect(rows).toContainText(['Archive', 'Billing', 'Ticket desk']);
  await page.getByRole('combobox', { name: 'Status' }).selectOption('Unreachable');
  await expect(rows).toHaveText([/Archive/]);
  await page.getByRole('searchbox').fill('desk tickets');
  await expect(page.getByText('No matches')).toBeVisible();
});

test('renaming, testing and saving keep the stored secret', async ({ page, desk, api }) => {
  desk.requireToken();
  const { path } = await desk.add({ rawMcpHeader });
  await openSettings(page, path);
  await expect(field(page, 'Value of header 1')).toHaveAttribute('placeholder', '••••');
  expect(await page.content()).not.toContain(TOKEN);
  await expectAccessible(page);

  await field(page, 'Display name').fill(' Help desk ');
  await field(page, 'Name prefix').fill('help');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Help desk' })).toBeVisible();
  await field(page, 'Server URL').fill(desk.sseUrl);
  await button(page, 'Test connection').click();
  await expect(page.getByText('6 server tools, 2 destructive')).toBeVisible();
  await button(card(page, 'Connection'), 'Save').click();
  await expect(card(page, 'Connection').getByText('Saved', { exact: true })).toBeVisible();
  expect((await api.post(`${path}/call`, { name: 'search_tickets' })).status).toBe(200);

  await field(page, 'Timeout in seconds').fill('0');
  await page.getByRole('radio', { name: 'Follow' }).click();
  await button(card(page, 'Behaviour'), 'Save').click();
  await expect(field(page, 'Timeout in seconds')).toHaveAccessibleDescription(/from 1 to 600/);
  await field(page, 'Timeout in seconds').fill('45');
  await page.keyboard.press('Enter');
  await expect(card(page, 'Behaviour').getByText('Saved', { exact: true })).toBeVisible();
  expect((await api.get(path)).body).toMatchObject({
    transport: 'sse',
    timeoutSeconds: 45,
    onDefinitionChange: 'follow',
  });

  await page.getByRole('tab', { name: 'Server tools' }).click();
  await expect(page.getByText('help__get_ticket')).toBeVisible();
});

test('another origin gets no stored header', async ({ page, desk, closing }) => {
  const other = closing(await startMcpServer([{ name: 'get_ticket' }]));
  await openSettings(page, (await desk.add({ rawMcpHeader })).path);
  await field(page, 'Server URL').fill(other.url);
  await expect(page.getByText('The stored headers will be dropped')).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(field(page, 'Value of header 1')).toHaveAccessibleDescription(
    /Enter a value for Authorization/,
  );
  await expect(field(page, 'Value of header 1')).toBeFocused();
  await expectAccessible(page);
  expect(other.requests).toEqual([]);

  await field(page, 'Value of header 1').fill('Bearer another');
  await page.keyboard.press('Enter');
  await expect(card(page, 'Connection').getByText('Saved', { exact: true })).toBeVisible();
  await expect(field(page, 'Value of header 1')).toHaveValue('');
  expect(new Set(other.requests.map(({ headers }) => headers.authorization))).toEqual(
    new Set(['Bearer another']),
  );
});

test('deleting names the agents that use the tool', async ({ page, desk, api }) => {
  const { id, path } = await desk.add();
  await api.create('/agents', { name: 'Support', slug: 'support', tools: [{ toolId: id }] });
  await openSettings(page, path);
  await button(page, 'Delete tool').click();
  await expect(page.getByRole('alertdialog').getByRole('listitem')).toHaveText(['Support']);
  await expectAccessible(page);
  await button(page.getByRole('alertdialog'), 'Delete tool').click();
  await expect(page.getByText('No tools yet')).toBeVisible();
});

test('a tester reads and tries, and changes nothing', async ({ page, desk, patchbay }) => {
  const { path } = await desk.add({ rawMcpHeader, mcpUrl: `${desk.url}?key=url-secret` });
  await changeRole(patchbay.dataDirectory, 'tester');
  await page.goto('/tools');
  await expect(page.getByRole('link', { name: 'Add tool' })).toBeHidden();
  await openSettings(page, path);
  await expect(field(page, 'Server URL')).toBeDisabled();
  await expect(field(page, 'Server URL')).toHaveValue(desk.origin);
  await expect(page.getByRole('button', { name: /Save|Delete tool|Switch off|Test connection/ })).toHaveCount(
    0,
  );
  await expectAccessible(page);

  await page.getByRole('tab', { name: 'Server tools' }).click();
  await expect(checkbox(page, 'get_ticket')).toBeDisabled();
  await button(page, 'search_tickets').click();
  await button(page, 'Run').click();
  await expect(page.getByText('The server answered')).toBeVisible();
  await page.goto('/tools/new');
  await expect(page).toHaveURL('/');
});
