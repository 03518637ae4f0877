import { startMcpServer } from '../test/support/mcp-servers';
import { startModelStandIn } from '../test/support/model-stand-in';
import { expect, expectAccessible, test } from './support/fixtures';

test('the checklist adds the example in one click, and goes away when the rest is done', async ({
  page,
  api,
  closing,
}) => {
  const checklist = page.getByRole('region', { name: 'Get started' });
  await page.goto('/');
  await expect(checklist).toContainText('0 of 4 done');
  await expectAccessible(page);
  await checklist.getByRole('button', { name: 'Add the order example' }).click();
  await expect(page).toHaveURL(/\/playground\?agent=/);
  const [agent] = (await api.get('/agents')).body.results;
  expect(page.url()).toContain(agent.id);
  await page.getByRole('link', { name: 'Overview' }).click();
  await expect(checklist).toContainText('1 of 4 done');

  const server = closing(await startMcpServer([{ name: 'get_ticket' }]));
  await api.create('/tools', { displayName: 'Ticket desk', mcpUrl: server.url });
  const model = await api.create('/models', {
    name: 'Local',
    provider: 'openai_compatible',
    model: 'local',
    contextWindow: 8000,
    baseUrl: closing(await startModelStandIn()).url,
  });
  await api.patch(`/agents/${agent.id}`, { modelId: model.id });
  await page.reload();
  await expect(checklist).toContainText('3 of 4 done');

  await page.goto(`/playground?agent=${agent.id}`, { waitUntil: 'networkidle' });
  await page.getByRole('main').getByLabel('Message', { exact: true }).fill('Hello');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/conversation=/);
  await page.goto('/');
  await expect(page.getByRole('link', { name: 'Tools 2' })).toBeVisible();
  await expect(checklist).toBeHidden();
});

test('unreachable tools and changed definitions are pointed out', async ({ page, api, closing }) => {
  const desk = closing(await startMcpServer([{ name: 'get_ticket', description: 'Reads a ticket.' }]));
  const stock = closing(await startMcpServer([{ name: 'get_stock' }]));
  const changed = await api.create('/tools', { displayName: 'Ticket desk', mcpUrl: desk.url });
  const down = await api.create('/tools', { displayName: 'Warehouse', mcpUrl: stock.url });
  await api.create(`/tools/${changed.id}/call`, { name: 'get_ticket' });
  desk.tools[0]!.description = 'Reads a ticket and its notes.';
  stock.intercept((_seen, response) => response.writeHead(500).end());
  for (const { id } of [changed, down]) await api.get(`/tools/${id}/server-tools`);

  await page.goto('/');
  const attention = page.getByRole('region', { name: 'Needs attention' });
  await expect(attention.getByRole('link', { name: 'Ticket desk' })).toContainText(
    '1 server tool has a new definition',
  );
  await expect(attention.getByRole('link', { name: 'Warehouse' })).toContainText(/500.*Unreachable/);
  await expect(page.getByRole('table', { name: 'Recent executions' })).toContainText('get_ticket');
  await expectAccessible(page);
  await attention.getByRole('link', { name: 'Warehouse' }).click();
  await expect(page).toHaveURL(`/tools/${down.id}`);
});
