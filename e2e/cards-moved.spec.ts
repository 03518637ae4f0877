import { startMcpServer } from '../test/support/mcp-servers';
import { cardWith, REPORT_SIZE, test } from './support/cards';
import { expect } from './support/fixtures';

test('a card whose tool has moved says so, and offers no origin', async ({
  page,
  api,
  showCard,
  closing,
}) => {
  const csp = { connectDomains: ['https://assets.localhost'] };
  await showCard({ text: cardWith('', REPORT_SIZE), _meta: { ui: { csp } } });
  const offer = page.getByRole('button', { name: /^Allow this origin/ });
  await expect(offer).toBeVisible();

  const elsewhere = closing(await startMcpServer([{ name: 'show_card' }]));
  const [tool] = (await api.get('/tools')).body.results;
  await api.patch(`/tools/${tool.id}`, { mcpUrl: elsewhere.url, rawMcpHeader: null });
  await page.reload();
  await expect(page.getByText('from the tool’s previous server')).toBeVisible();
  await expect(offer).toHaveCount(0);
});
