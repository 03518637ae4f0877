import type { Page } from '@playwright/test';
import { button, checkbox, field, test, TOKEN } from './support/desk';
import { expect, expectAccessible } from './support/fixtures';

const stepsOf = (page: Page) => page.getByRole('list', { name: 'Connection check' }).getByRole('listitem');

test('a pasted URL is checked step by step, named, and opened in its picker', async ({
  page,
  desk,
  api,
  context,
}) => {
  await page.goto('/tools');
  await expect(page.getByText('No tools yet')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Add tool' }).click();
  await expect(field(page, 'Server URL')).toBeFocused();
  await expectAccessible(page);

  await context.grantPermissions(['clipboard-write']);
  await page.evaluate((url) => navigator.clipboard.writeText(url), ` ${desk.url} `);
  await page.keyboard.press('ControlOrMeta+v');
  await expect(stepsOf(page)).toHaveText([
    'Resolve 127.0.0.1',
    'TLS Plain HTTP, not encrypted',
    /^Protocol MCP 20/,
    'Auth Accepted',
    'Catalog 6 server tools, 2 destructive',
  ]);
  await expect(field(page, 'Display name')).toHaveValue('Fixture');
  await expect(field(page, 'Name prefix')).toHaveValue('fixture');
  await expectAccessible(page);

  await field(page, 'Display name').fill('Ticket desk');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Ticket desk' })).toBeVisible();
  await expect(page.getByText('Tool added, with 4 server tools enabled')).toBeVisible();
  await expect(page.getByText('2 destructive server tools stayed off')).toBeVisible();
  await expect(checkbox(page, 'delete_ticket')).not.toBeChecked();
  await expectAccessible(page);
  expect((await api.get('/tools')).body.results).toMatchObject([{ name: 'fixture', mcpUrl: desk.url }]);
});

test('a token goes out only when asked for, and a refusal keeps what was typed', async ({
  page,
  desk,
  api,
}) => {
  desk.requireToken();
  await page.goto('/tools/new');
  await expect(field(page, 'Server URL')).toBeFocused();
  await page.getByRole('radio', { name: 'Bearer token' }).click();
  await field(page, 'Token').pressSequentially('wrong-token');
  await field(page, 'Server URL').pressSequentially(desk.url);
  await field(page, 'Display name').fill('Ticket desk');
  await expectAccessible(page);
  expect(desk.requests).toEqual([]);

  await button(page, 'Add tool').click();
  await expect(field(page, 'Token')).toHaveAccessibleDescription(/401/);
  await expect(field(page, 'Token')).toBeFocused();
  await expect(field(page, 'Token')).toHaveValue('wrong-token');
  await expect(stepsOf(page).nth(3)).toHaveText('Auth Failed');
  await expectAccessible(page);
  expect((await api.get('/tools')).body.count).toBe(0);

  await field(page, 'Token').fill(`Bearer ${TOKEN} `);
  await button(page, 'Add tool').click();
  await expect(checkbox(page, 'get_ticket')).toBeChecked();
  await page.getByRole('main').getByRole('link', { name: 'Tools' }).click();
  await expect(page.getByRole('row', { name: /Ticket desk/ })).toContainText('Authorization');
});

test('bad input is refused beside its field', async ({ page, desk, api }) => {
  const url = field(page, 'Server URL');
  await page.goto('/tools/new');
  await expect(url).toBeFocused();
  await button(page, 'Add tool').click();
  await expect(url).toHaveAccessibleDescription(/Enter the server's URL/);

  desk.goDown();
  await url.fill(desk.url);
  await url.press('Tab');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('500');
  await expectAccessible(page);
  await url.press('Enter');
  await expect(url).toHaveAccessibleDescription(/500/);

  desk.intercept(undefined);
  await page.getByRole('radio', { name: 'Custom' }).click();
  await field(page, 'Name of header 1').fill('X-Team');
  await field(page, 'Value of header 1').fill('営業部');
  await button(page, 'Add tool').click();
  await expect(field(page, 'Value of header 1')).toHaveAccessibleDescription(/X-Team.*non-ASCII/);

  await button(page, 'Add header').click();
  await page.keyboard.type('x-team');
  await field(page, 'Value of header 2').fill('sales');
  await button(page, 'Add tool').click();
  await expect(page.getByText('The header x-team is given twice')).toBeVisible();
  await expectAccessible(page);
  expect((await api.get('/tools')).body.count).toBe(0);
});

test('a server that wants OAuth is saved, leads to its authorization, and also takes a token', async ({
  page,
  desk,
}) => {
  desk.requireToken({ oauth: true });
  await page.goto('/tools/new');
  await expect(field(page, 'Server URL')).toBeFocused();
  await field(page, 'Server URL').fill(desk.url);
  await page.keyboard.press('Enter');
  await expect(page.getByText('Needs authorization')).toBeVisible();
  await expect(page).toHaveURL(/tab=authorization/);
  await page.getByRole('tab', { name: 'Server tools' }).click();
  await expect(page.getByText('This server wants an OAuth sign-in')).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('tab', { name: 'Settings' }).click();
  await page.getByRole('radio', { name: 'Bearer token' }).click();
  await field(page, 'Token').fill(TOKEN);
  await page.keyboard.press('Enter');
  await expect(page.getByText('Connected', { exact: true })).toBeVisible();
  await page.getByRole('tab', { name: 'Server tools' }).click();
  await expect(checkbox(page, 'get_ticket')).toBeChecked();
  await expect(checkbox(page, 'delete_ticket')).not.toBeChecked();
});

test('an mcp.json gives a result for each server', async ({ page, desk }) => {
  const config = field(page, 'Contents of mcp.json');
  await page.goto('/tools/new');
  await expect(field(page, 'Server URL')).toBeFocused();
  await page.getByRole('tab', { name: 'Import mcp.json' }).click();
  await config.fill('{ "servers": ');
  await button(page, 'Import').click();
  await expect(config).toHaveAccessibleDescription(/not valid JSON/);

  await config.fill(`{ "servers": { // ours
    "desk": { "url": "${desk.url}" },
    "files": { "command": "file-server" },
    "broken": { "url": "not a url" },
  } }`);
  await button(page, 'Import').click();
  const results = page.getByRole('region', { name: '1 of 3 servers added' });
  await expect(results.getByRole('listitem')).toHaveText([
    /desk.*Added/,
    /launches a command.*Skipped/,
    /not a URL.*Failed/,
  ]);
  await expectAccessible(page);
  await results.getByRole('link', { name: 'desk' }).click();
  await expect(page.getByText('2 destructive server tools stayed off')).toBeVisible();
});

test('a server of an mcp.json that fails leads to the doctor, with its headers', async ({ page, desk }) => {
  const keys: unknown[] = [];
  desk.intercept(({ headers }, response) => keys.push(headers['x-key']) && response.writeHead(500).end());
  await page.goto('/tools/new');
  await expect(field(page, 'Server URL')).toBeFocused();
  await page.getByRole('tab', { name: 'Import mcp.json' }).click();
  const servers = { files: { command: 'file-server' }, desk: { url: desk.url, headers: { 'X-Key': TOKEN } } };
  await field(page, 'Contents of mcp.json').fill(JSON.stringify({ servers }));
  await button(page, 'Import').click();
  await expect(page.getByRole('listitem').filter({ hasText: 'Failed' })).toContainText('desk');
  keys.length = 0;
  await button(page, 'Ask the doctor').click();
  await expect(page.getByRole('dialog')).toContainText('500');
  expect(keys).toContain(TOKEN);
});

test('a saved mcp.json is read, in UTF-16 too', async ({ page, desk }) => {
  await page.goto('/tools/new');
  await expect(field(page, 'Server URL')).toBeFocused();
  await page.getByRole('tab', { name: 'Import mcp.json' }).click();
  async function choose(buffer: Buffer) {
    const choosing = page.waitForEvent('filechooser');
    await button(page, 'Choose a file').click();
    await (await choosing).setFiles({ name: 'mcp.json', mimeType: 'application/json', buffer });
  }
  await choose(Buffer.alloc(2_000_000));
  await expect(page.getByText('mcp.json is over the limit of 1 MB')).toBeVisible();
  await expectAccessible(page);

  const saved = `{"mcpServers": {"倉庫": {"url": "${desk.url}"}}}`;
  await choose(Buffer.from(`\uFEFF${saved}`, 'utf16le'));
  await expect(field(page, 'Contents of mcp.json')).toHaveValue(saved);
  await button(page, 'Import').click();
  await expect(page.getByRole('region', { name: '1 of 1 server added' })).toContainText('倉庫');
});

test('the empty list leads to the order example', async ({ page }) => {
  await page.goto('/tools/new');
  await expect(field(page, 'Server URL')).toBeFocused();
  await page.getByRole('main').getByRole('link', { name: 'Tools' }).click();
  await button(page, 'Try the order example').click();
  await expect(page).toHaveURL(/\/playground\?agent=agent_/);
});
