import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { addContact, addGateway, wireClient } from '../test/gateway/world';
import { startMcpServer } from '../test/support/mcp-servers';
import { expect, expectAccessible, test } from './support/fixtures';

test("a key made on the agent's page comes in settings that work as pasted, until it is deleted", async ({
  page,
  api,
  patchbay,
  closing,
}) => {
  const server = closing(await startMcpServer([{ name: 'get_order' }]));
  const tool = await api.create('/tools', { displayName: 'Orders', mcpUrl: server.url });
  const agent = await api.create('/agents', {
    name: 'Support',
    slug: 'support',
    tools: [{ toolId: tool.id }],
  });
  await page.goto(`/agents?id=${agent.id}`);
  const section = page.getByRole('region', { name: 'Gateway' });
  await expect(section.locator('pre').first()).toHaveText(`${patchbay.url}/mcp/support`);
  await expect(section).toContainText('no gateway key yet');
  await expectAccessible(page);

  await page.getByLabel('Slug').fill('help');
  await expect(section).toContainText('changes this URL');
  await section.getByRole('button', { name: 'Create key' }).click();
  const dialog = page.getByRole('dialog', { name: /gateway key|Copy your key/ });
  await dialog.getByLabel('Name').fill('Laptop');
  await expectAccessible(page);
  await dialog.getByLabel('Name').press('Enter');
  await expect(dialog.getByRole('tabpanel')).toContainText(/claude mcp add .*\/mcp\/support .*Bearer pb_/);
  await expectAccessible(page);
  expect((await api.get(`/agents/${agent.id}`)).body.slug).toBe('support');

  async function settingsOf(name: string) {
    await dialog.getByRole('tab', { name }).click();
    return (await dialog.getByRole('tabpanel', { name }).locator('pre').textContent())!;
  }
  const { url, headers } = JSON.parse(await settingsOf('Cursor')).mcpServers.support;
  expect(await wireClient(url, headers).names()).toEqual(['get_order']);
  expect(JSON.parse(await settingsOf('VS Code')).servers.support).toEqual({ type: 'http', url, headers });
  expect(JSON.parse(await settingsOf('Claude Desktop')).mcpServers.support).toMatchObject({
    args: expect.arrayContaining([url]),
    env: { AUTH_HEADER: headers.Authorization },
  });
  expect(await settingsOf('Codex')).toContain(
    `http_headers = { Authorization = "${headers.Authorization}" }`,
  );
  const { stdout } = await promisify(exec)(await settingsOf('curl'), {
    env: { PATH: process.env.PATH } as any,
  });
  expect(JSON.parse(stdout).result.tools).toMatchObject([{ name: 'get_order' }]);

  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(page.locator('body')).not.toContainText('pb_');
  await section.getByRole('button', { name: 'Delete Laptop' }).click();
  await page.getByRole('button', { name: 'Delete key' }).click();
  await expect(section).toContainText('no gateway key yet');
  await expect(page.getByLabel('Slug')).toHaveValue('help');
  expect((await wireClient(url, headers).rpc('tools/list')).status).toBe(401);
});

test('the API keys page makes a gateway key for several agents', async ({ page, api }) => {
  for (const name of ['Billing', 'Sales', 'Support'])
    await api.create('/agents', { name, slug: name, tools: [] });
  await page.goto('/settings/api-keys?new=1');
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name').fill('Backend');
  await dialog.getByRole('radio', { name: 'Gateway' }).click();
  await dialog.getByRole('button', { name: 'Create key' }).click();
  await expect(dialog.getByRole('group', { name: 'Agents' })).toHaveAccessibleDescription(
    'Choose at least one agent.',
  );
  await expectAccessible(page);

  for (const name of ['Support', 'Billing']) await dialog.getByRole('checkbox', { name }).click();
  await dialog.getByRole('switch', { name: 'May act for contacts' }).click();
  await dialog.getByRole('button', { name: 'Create key' }).click();
  await dialog.getByLabel('Settings for', { exact: true }).selectOption('Support');
  await expect(dialog.getByRole('tabpanel')).toContainText('/mcp/support');
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(page.getByRole('row', { name: /Backend/ })).toContainText(
    'Calls Billing and Support, also for contacts',
  );
  await expectAccessible(page);
});

test("a gateway call shows in the log, and leads to its conversation's other calls", async ({
  page,
  api,
  patchbay,
  closing,
}) => {
  const server = closing(await startMcpServer([{ name: 'get_order' }, { name: 'get_stock' }]));
  const tool = await api.create('/tools', { displayName: 'Orders', mcpUrl: server.url });
  const gateway = await addGateway({ api, url: patchbay.url }, [tool.id]);
  const { header } = await addContact({ api });
  await gateway.call('get_stock');
  await gateway.as({ ...header, 'x-conversation-id': `ticket 7 & ${'x'.repeat(180)}` }).call('get_order');

  const [{ id }] = (await api.get('/executions')).body.results;
  await page.goto(`/executions?id=${id}`);
  const drawer = page.getByRole('dialog');
  for (const fact of ['Gateway', 'Support', 'Customer']) await expect(drawer).toContainText(fact);
  await drawer.locator('a[href*="conversationId"]').click();
  await expect(page.getByRole('row', { name: /get_stock/ })).toBeHidden();
  await expect(page.getByRole('row', { name: /get_order/ })).toBeVisible();
  await expectAccessible(page);
});
