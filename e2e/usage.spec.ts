import { startMcpServer } from '../test/support/mcp-servers';
import type { RestClient } from '../test/support/rest-client';
import { expect, expectAccessible, test } from './support/fixtures';
import { changeRole } from './support/membership';

async function addOrders(api: RestClient, mcpUrl: string) {
  const tool = await api.create('/tools', { displayName: 'Orders', mcpUrl });
  return (name: string, contactId?: string) => api.post(`/tools/${tool.id}/call`, { name, contactId });
}
const ORDERS = [{ name: 'get_order' }, { name: 'create_order' }];

test('usage shows by day, tool, agent and contact, with the range in the URL', async ({
  page,
  api,
  closing,
}) => {
  await page.goto('/usage');
  await expect(page.getByText('Nothing was counted on these days')).toBeVisible();
  await expectAccessible(page);

  await api.patch('/credits', { enforced: true, balance: 1000, writePrice: 5 });
  const call = await addOrders(api, closing(await startMcpServer(ORDERS)).url);
  const [ada, bo] = await Promise.all(['Ada', 'Bo'].map((name) => api.create('/contacts', { name })));
  await call('get_order', ada.id);
  await call('get_order', ada.id);
  await call('create_order', bo.id);
  await api.delete(`/contacts/${ada.id}`);
  await page.reload();
  const byDay = page.getByRole('region', { name: 'Usage by day' });
  await expect(byDay.getByRole('definition')).toHaveText(['2', '1', '7']);
  await expect(page.getByRole('row', { name: 'Orders' }).getByRole('cell')).toHaveText([
    'Orders',
    '100.0%',
    '3',
    '2',
    '1',
    '7',
  ]);
  await byDay.getByRole('application', { name: 'Calls by day' }).focus();
  await expect(byDay.getByRole('status').first()).toContainText('Reads0Writes0');
  await expectAccessible(page);

  await page.getByRole('tab', { name: 'By agent' }).click();
  await expect(page.getByRole('table', { name: 'Usage by agent' })).toContainText('Without an agent');
  await page.getByRole('tab', { name: 'By contact' }).click();
  const contacts = page.getByRole('table', { name: 'Usage by contact' });
  await expect(contacts.getByRole('link')).toHaveText(['Erased contact', 'Bo']);
  await contacts.getByRole('button', { name: 'Writes' }).click();
  await contacts.getByRole('button', { name: 'Writes' }).click();
  await expect(contacts.getByRole('link')).toHaveText(['Bo', 'Erased contact']);

  await page.getByRole('button', { name: /^Contact/ }).click();
  await page.getByRole('option', { name: 'Bo' }).click();
  await expect(contacts.getByRole('link')).toHaveText(['Bo']);

  await page.getByRole('button', { name: 'Dates' }).click();
  await page.getByLabel('From', { exact: true }).fill('2024-01-01');
  await expect(page.getByText('Choose at most 366 days.')).toBeVisible();
  await page.getByLabel('To', { exact: true }).fill('2024-01-31');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(page).toHaveURL(/from=2024-01-01&to=2024-01-31/);
  await page.reload();
  await expect(byDay).toContainText('No call succeeded on these days.');
  await page.getByRole('radio', { name: '7 days' }).click();
  await expect(page).toHaveURL(/days=7/);

  await contacts.getByRole('link', { name: 'Bo' }).click();
  await page.getByRole('link', { name: 'create_order' }).click();
  await expect(page.getByRole('dialog')).toContainText('Cost5 credits');
});

test('the operator enforces credits, tops up and adjusts', async ({ page, api, closing }) => {
  const call = await addOrders(api, closing(await startMcpServer(ORDERS)).url);
  const card = page.getByRole('region', { name: 'Credits' });
  const dialog = page.getByRole('dialog');
  await page.goto('/usage?tab=ledger');
  await card.getByRole('button', { name: 'Pricing' }).click();
  await dialog.getByRole('switch', { name: 'Enforce credits' }).click();
  await expect(dialog).toContainText('calls will be refused until you top up');
  await dialog.getByLabel('Price of a write').fill('');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog.getByRole('alert')).toHaveText('Enter a whole number, such as 100.');
  await expectAccessible(page);
  await dialog.getByLabel('Price of a write').fill('5');
  await page.keyboard.press('Enter');
  await expect(card).toContainText('Calls that the balance cannot pay for are refused.');

  await card.getByRole('button', { name: 'Top up' }).click();
  await dialog.getByLabel('Credits to add').fill('9999999999');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('2,147,483,647');
  await dialog.getByLabel('Credits to add').fill(' 1,000 ');
  await dialog.getByLabel('Note').fill('<b>Invoice 7</b>');
  await page.keyboard.press('Enter');
  await expect(card).toContainText('Credit balance1,000');

  await call('create_order');
  await card.getByRole('button', { name: 'Adjust' }).click();
  await dialog.getByLabel('New balance').fill('20');
  await page.keyboard.press('Enter');
  await expect(card).toContainText('At the recent pace, this lasts about');
  const ledger = page.getByRole('table', { name: 'Ledger' });
  await expect(ledger.getByRole('row', { name: 'Adjustment' })).toContainText('-975');
  await expect(ledger.getByRole('row', { name: "The day's calls" })).toContainText('-5');
  await expect(ledger.getByRole('row', { name: 'Top-up' })).toContainText(/<b>Invoice 7<\/b>.*\+1,000/);

  await page.getByRole('link', { name: 'Overview' }).click();
  await expect(page.getByRole('link', { name: /^Credits/ })).toContainText('Running low');
});

test('the operator tops up an organization that they do not belong to', async ({ page, api }) => {
  const { id } = await api.create('/organizations', { name: 'Branch', ownerEmail: 'owner@example.com' });
  await api.patch(`/organizations/${id}/credits`, { enforced: true });
  await page.goto('/settings/organizations');
  await page.getByRole('link', { name: 'Branch' }).click();
  await page.getByRole('button', { name: 'Top up' }).click();
  await page.getByLabel('Credits to add').fill('250');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('table', { name: 'Ledger' })).toContainText('+250');
  await page.reload();
  await expect(page.getByRole('dialog', { name: 'Branch' })).toContainText('Credit balance250');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Close' }).click();
  await expect(page.getByRole('row', { name: 'Branch' })).toContainText('250');
  expect((await api.get('/credits')).body.balance).toBe(0);
});

test('a tester is offered neither contacts nor the ledger, and a URL that makes no sense is mended', async ({
  page,
  patchbay,
}) => {
  await changeRole(patchbay.dataDirectory, 'tester');
  await page.goto('/usage?tab=contacts&days=3&from=yesterday&sort=name');
  await expect(page.getByRole('tab')).toHaveText(['By tool', 'By agent']);
  await expect(page.getByRole('radio', { name: '30 days' })).toBeChecked();
  await expect(page.getByText('Each successful call is counted for its tool.')).toBeVisible();
});
