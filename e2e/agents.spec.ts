import { button, checkbox, ENABLED_AT_FIRST, field, test } from './support/desk';
import { expect, expectAccessible } from './support/fixtures';
import { changeRole } from './support/membership';

const SUPPORT = { name: 'Support', slug: 'support', tools: [] };

test('an agent is made from a tool, with a slug that follows its name until it is edited', async ({
  page,
  desk,
  api,
}) => {
  const { id, path } = await desk.add();
  await page.goto('/agents');
  await expect(page.getByText('No agents yet')).toBeVisible();
  await expectAccessible(page);

  await api.create('/agents', SUPPORT);
  await page.goto(path);
  await page.getByRole('link', { name: 'Create an agent' }).click();
  const drawer = page.getByRole('dialog', { name: 'Create agent' });
  await expect(checkbox(drawer, 'Ticket desk')).toBeChecked();
  await expect(drawer.getByText('All enabled · asks first to delete or pay')).toBeVisible();
  await field(drawer, 'Name').pressSequentially('Support');
  await page.keyboard.press('Enter');
  await expect(field(drawer, 'Slug')).toHaveAccessibleDescription(/Another agent has the slug "support"/);
  await expectAccessible(page);

  await field(drawer, 'Slug').fill('desk');
  await field(drawer, 'Name').fill('Desk support');
  await button(drawer, 'Create agent').click();
  await expect(page.locator('tbody tr')).toContainText(['Ticket desk', 'None']);
  await expectAccessible(page);
  const [created] = (await api.get('/agents?search=desk')).body.results;
  expect(created).toMatchObject({ slug: 'desk', tools: [{ toolId: id, serverTools: null, askFirst: null }] });
  await page.getByRole('link', { name: 'Open Desk support in the playground' }).click();
  await expect(page).toHaveURL(`/playground?agent=${created.id}`);
});

test('customizing starts from every enabled server tool, and from asking for the destructive ones', async ({
  page,
  desk,
  api,
}) => {
  const { id: toolId } = await desk.add({ mcpAllowedTools: [...ENABLED_AT_FIRST, 'delete_ticket'] });
  const { id } = await api.create('/agents', { ...SUPPORT, tools: [{ toolId }] });
  const stored = async () => (await api.get(`/agents/${id}`)).body;
  await page.goto(`/agents?id=${id}`);
  await button(page, 'Customize Ticket desk').click();
  await expect(checkbox(page, 'Ask before delete_ticket')).toBeChecked();
  await checkbox(page, 'Ask before create_ticket').click();
  await page.getByRole('radio', { name: 'A selection' }).click();
  await checkbox(page, 'save_layout').click();
  await expectAccessible(page);
  await button(page, 'Save').click();
  await expect(page.getByText('Version 2')).toBeVisible();
  expect((await stored()).tools).toMatchObject([
    {
      serverTools: ['get_ticket', 'search_tickets', 'create_ticket', 'delete_ticket'],
      askFirst: ['delete_ticket', 'purge_archive', 'create_ticket'],
    },
  ]);

  await button(page, 'Use the default').click();
  await button(page, 'Select all').click();
  await button(page, 'Select none').click();
  await button(page, 'Save').click();
  await expect(page.getByText('Select at least one server tool of Ticket desk')).toBeVisible();
  await page.getByRole('radio', { name: 'All enabled' }).click();
  await page.getByText('Advanced').click();
  await field(page, 'Maximum steps').fill('500');
  await field(page, 'Search threshold').fill('40');
  await page.keyboard.press('Enter');
  await expect(field(page, 'Maximum steps')).toBeFocused();
  await expectAccessible(page);
  await field(page, 'Maximum steps').fill('5');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Version 3')).toBeVisible();
  expect(await stored()).toMatchObject({
    maxSteps: 5,
    toolSearchThreshold: 40,
    tools: [{ serverTools: null, askFirst: null }],
  });
});

test('a selection survives an edit made while its server is down', async ({ page, desk, api }) => {
  const tools = [{ toolId: (await desk.add()).id, serverTools: ['get_ticket'], askFirst: ['get_ticket'] }];
  const { id } = await api.create('/agents', { ...SUPPORT, tools });
  desk.goDown();
  await page.goto(`/agents?id=${id}`);
  await button(page, 'Customize Ticket desk').click();
  await expect(page.getByText('The catalog could not be read')).toBeVisible();
  await field(page, 'Instructions').fill('Be brief.');
  await page.keyboard.press('Escape');
  await button(page.getByRole('alertdialog', { name: 'Discard your changes?' }), 'Cancel').click();
  await button(page, 'Save').click();
  await expect(page.getByRole('link', { name: 'Open in playground' })).toBeVisible();
  await expectAccessible(page);
  expect((await api.get(`/agents/${id}`)).body).toMatchObject({ instructions: 'Be brief.', tools });
});

test('deleting says that the conversations go too', async ({ page, api }) => {
  await page.goto(`/agents?id=${(await api.create('/agents', SUPPORT)).id}`);
  await button(page, 'Delete').click();
  await expect(page.getByRole('alertdialog')).toContainText('conversations are deleted with it');
  await button(page, 'Delete agent').click();
  await expect(page.getByText('No agents yet')).toBeVisible();
});

test('a tester sees an agent and cannot change it', async ({ page, desk, api, patchbay }) => {
  const { id } = await api.create('/agents', { ...SUPPORT, tools: [{ toolId: (await desk.add()).id }] });
  await changeRole(patchbay.dataDirectory, 'tester');
  await page.goto(`/agents?id=${id}`);
  await button(page, 'Customize Ticket desk').click();
  await expect(checkbox(page, 'Ask before get_ticket')).toBeDisabled();
  await expect(field(page, 'Name')).toBeDisabled();
  await expect(page.getByRole('button', { name: /Save|Delete/ })).toHaveCount(0);
  await expectAccessible(page);
});
