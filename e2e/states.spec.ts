import { gate } from './support/chat';
import { button, test } from './support/desk';
import { expect, expectAccessible } from './support/fixtures';

test('a slow page shows a bar until it is there, from a link or the palette', async ({ page }) => {
  const bar = page.locator('[data-page-progress]');
  const ways = {
    Registry: () => page.getByRole('navigation').getByRole('link', { name: 'Registry' }).click(),
    async Inboxes() {
      await page.keyboard.press('ControlOrMeta+k');
      await page.getByRole('option', { name: 'Inboxes' }).click();
    },
  };
  await page.goto('/tools', { waitUntil: 'networkidle' });
  for (const [name, go] of Object.entries(ways)) {
    const slow = gate();
    await page.route(`/${name.toLowerCase()}?*`, (route) => slow.opened.then(() => route.continue()));
    await go();
    await expect(bar).toBeVisible();
    slow.open();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(name);
    await expect(bar).toHaveCount(0);
  }
});

test('the link to an old audit event opens its drawer: loading, failing, and then there', async ({
  page,
  api,
}) => {
  const [oldest] = (await api.get('/audit-events')).body.results;
  const slow = gate();
  await page.route('**/rpc/auditEvents/get', (route) => slow.opened.then(() => route.abort()));
  await page.goto(`/settings/audit-trail?action=tool&id=${oldest.id}`);
  const drawer = page.getByRole('dialog');
  await expect(drawer).toContainText('Loading');
  await expectAccessible(page);

  slow.open();
  await expect(drawer.getByRole('alert')).toContainText('This could not be loaded');
  await page.unrouteAll();
  await button(drawer, 'Try again').click();
  await expect(drawer.getByRole('heading').first()).toHaveText(oldest.action);
});

test('after an outage, one click loads every part of a page again', async ({ page }) => {
  await page.goto('/usage', { waitUntil: 'networkidle' });
  await page.route('**/rpc/**', (route) => route.abort());
  await page.getByRole('radio', { name: '7 days' }).click();
  const failures = page.getByRole('alert').filter({ hasText: 'This could not be loaded' });
  await expect(failures).toHaveCount(2);
  await expectAccessible(page);

  await page.unrouteAll();
  await button(page, 'Try again').first().click();
  await expect(page.getByText('Nothing was counted')).toBeVisible();
  await expect(page.getByText('No call succeeded')).toBeVisible();
});

test('a page that is missing or broken keeps the sidebar', async ({ page, desk }) => {
  const heading = page.getByRole('heading', { level: 1 });
  const toTools = () => page.getByRole('navigation').getByRole('link', { name: 'Tools' }).click();
  await desk.add();
  await page.goto('/tools/tool_gone', { waitUntil: 'networkidle' });
  await expect(heading).toHaveText('Nothing here');
  await expectAccessible(page);

  await toTools();
  await page.route('**/rpc/tools/list', (route) =>
    route.fulfill({ json: { json: { count: 1, results: [null] } } }),
  );
  await page.getByRole('searchbox').fill('desk');
  await expect(heading).toHaveText('Something went wrong');
  await expectAccessible(page);
  await page.getByRole('navigation').getByRole('link', { name: 'Registry' }).click();
  await expect(heading).toHaveText('Registry');
});

test('a name that its column cuts short shows whole under the pointer', async ({ page, desk }) => {
  const displayName = 'Ticket desk for Europe, the Middle East and Africa (staging copy)';
  await desk.add({ displayName });
  await page.goto('/tools', { waitUntil: 'networkidle' });
  await page.getByText(displayName).hover();
  await expect(page.getByTitle(displayName)).toBeVisible();
});

test('a server that a call cannot reach heads the overview, and the playground leads to the doctor', async ({
  page,
  api,
  desk,
}) => {
  const { id, path } = await desk.add();
  const agent = await api.create('/agents', { name: 'Helper', slug: 'helper', tools: [{ toolId: id }] });
  await desk.close();
  await api.post(`${path}/call`, { name: 'search_tickets' });
  await expect.poll(async () => (await api.get(path)).body.status).toBe('unreachable');
  await page.goto('/');
  await expect(page.getByRole('heading', { level: 2 })).toContainText(['Needs attention', 'Activity']);
  await expect(page.getByRole('region', { name: 'Needs attention' })).toContainText('Ticket desk');

  await page.goto(`/playground?agent=${agent.id}`);
  await page.getByRole('link', { name: 'Ask the doctor' }).click();
  await expect(page).toHaveURL(`${path}?tab=doctor`);
});
