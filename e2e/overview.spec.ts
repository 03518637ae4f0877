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
  await expect(page.getByText('Nothing needs attention.')).toBeVisible();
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

test('calls, errors and latency are charted, and can be read without sight', async ({
  page,
  api,
  closing,
}) => {
  const refusal = { isError: true, content: [] };
  const server = closing(
    await startMcpServer([{ name: 'get_ticket' }, { name: 'get_lost', run: () => refusal }]),
  );
  const tool = await api.create('/tools', { displayName: 'Ticket desk', mcpUrl: server.url });
  const activity = page.getByRole('region', { name: 'Activity' });
  await page.goto('/');
  await expect(activity).toContainText('No calls in this period.');
  await page.getByRole('button', { name: 'Hide' }).click();
  await page.reload();
  await expect(activity).toBeVisible();
  await expect(page.getByRole('region', { name: 'Get started' })).toBeHidden();

  for (const name of ['get_ticket', 'get_ticket', 'get_ticket', 'get_lost'])
    await api.create(`/tools/${tool.id}/call`, { name });
  await activity.getByRole('radio', { name: '30 days' }).click();
  await expect(page).toHaveURL('/?period=30d');
  await expect(activity.getByRole('definition')).toHaveText(['4', '1 25% of calls', /\d m?s 95% within/]);
  await expect(activity.getByRole('application')).toHaveCount(3);
  await expect(activity.getByRole('table', { name: 'Errors over time' }).getByRole('cell')).toHaveText([
    '0',
    '1',
    '0',
  ]);
  await expectAccessible(page);
});
