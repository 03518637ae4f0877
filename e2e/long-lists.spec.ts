import type { Locator, Page } from '@playwright/test';
import { test } from './support/desk';
import { expect } from './support/fixtures';

/** One more than a request gives. */
const NUMBERS = Array.from({ length: 101 }, (_, index) => index);

async function expectAllShown(page: Page, address: string, rows: Locator) {
  await page.goto(address, { waitUntil: 'networkidle' });
  await page.getByRole('button', { name: /^Show more/ }).click();
  await expect(rows).toHaveCount(NUMBERS.length);
}

test('every invitation is listed', async ({ page, api }) => {
  for (const number of NUMBERS) await api.create('/members', { email: `person-${number}@example.com` });
  await expectAllShown(page, '/settings/members', page.getByRole('row', { name: /person-/ }));
});

test("every one of an agent's keys is listed", async ({ page, api }) => {
  const { agentId } = await api.create('/tools/example', {});
  for (const number of NUMBERS)
    await api.create('/api-keys', { name: `Laptop ${number}`, role: 'gateway', agentIds: [agentId] });
  await expectAllShown(
    page,
    `/agents?id=${agentId}`,
    page.getByRole('listitem').filter({ hasText: 'Laptop' }),
  );
});

test("every one of a contact's credentials is listed", async ({ page, api, desk }) => {
  const mcpCredentials = [];
  for (const number of NUMBERS) {
    const { id: toolId } = await desk.add({ displayName: `Desk ${number}`, name: `desk_${number}` });
    mcpCredentials.push({ toolId, headers: { 'X-Key': 'customer-key-0123456789' } });
  }
  const give = (some: object[]) =>
    api.create('/setup-contact-credentials', { sourceId: 'one', mcpCredentials: some });
  await give(mcpCredentials.slice(0, 50));
  await give(mcpCredentials.slice(50, 100));
  const { contactId } = await give(mcpCredentials.slice(100));
  await expectAllShown(
    page,
    `/contacts/${contactId}`,
    page.getByRole('listitem').filter({ hasText: 'X-Key' }),
  );
});
