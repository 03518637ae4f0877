import { startMcpServer } from '../test/support/mcp-servers';
import { test } from './support/chat';
import { expect, expectAccessible } from './support/fixtures';

test('with one server hanging and one dead, the agent answers and names both', async ({
  page,
  api,
  closing,
  openAgent,
  chat,
}) => {
  await openAgent([{ name: 'get_one' }]);
  const [hanging, dead] = [
    closing(await startMcpServer([{ name: 'get_stock' }])),
    await startMcpServer([{ name: 'get_bill' }]),
  ];
  await api.create('/tools', { displayName: 'Warehouse', mcpUrl: hanging.url });
  await api.create('/tools', { displayName: 'Billing', mcpUrl: dead.url });
  const tools = (await api.get('/tools')).body.results.map(({ id }: { id: string }) => ({ toolId: id }));
  await api.patch(`/agents/${new URL(page.url()).searchParams.get('agent')}`, { tools });
  hanging.intercept(() => true);
  await dead.close();

  await chat.say('Hello');
  await expect(chat.replies).toContainText('You said: Hello', { timeout: 20_000 });
  await expect(chat.replies).toContainText(/Warehouse.*within 5 seconds/);
  await expect(chat.replies).toContainText(/Billing.*refused the connection/);
  await expectAccessible(page);
});
