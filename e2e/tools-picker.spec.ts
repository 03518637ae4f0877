import { button, checkbox, ENABLED_AT_FIRST, field, test } from './support/desk';
import { expect, expectAccessible } from './support/fixtures';

test('a selection is made by group or by keyboard, and destructive ones only by name', async ({
  page,
  desk,
  api,
}) => {
  const { path } = await desk.add();
  await page.goto(path);
  await expect(page.getByRole('region', { name: 'Destructive' }).getByRole('checkbox')).toHaveCount(2);
  await expect(page.getByRole('listitem').filter({ hasText: 'get_ticket' })).toContainText(
    /Card.*tokens.*desk__get_ticket/,
  );
  await expect(page.getByRole('listitem').filter({ hasText: 'save_layout' })).toContainText('App only');

  await checkbox(page, 'All in Write').click();
  await checkbox(page, 'search_tickets').focus();
  for (let step = 0; step < 3; step++) await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Space');
  await expect(page.getByText('3 unsaved changes')).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Create an agent' }).click();
  await button(page.getByRole('alertdialog', { name: 'Leave without saving?' }), 'Cancel').click();
  await page.getByRole('tab', { name: 'Settings' }).click();
  await page.getByRole('tab', { name: 'Server tools' }).click();
  await button(page, 'Refresh').click();
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  expect((await api.get(path)).body.mcpAllowedTools).toEqual([
    'get_ticket',
    'search_tickets',
    'delete_ticket',
  ]);

  await page.getByRole('searchbox').fill(' CLOSED deletes');
  await expect(page.getByRole('checkbox')).toHaveCount(1);
  await expect(checkbox(page, 'purge_archive')).not.toBeChecked();
  await checkbox(page, 'purge_archive').click();
  await page.getByRole('main').getByRole('link', { name: 'Tools' }).click();
  await button(page, 'Discard and leave').click();
  await expect(page.getByRole('row', { name: /Ticket desk/ })).toContainText('3 of 6');
});

test('an empty selection is never saved', async ({ page, desk, api }) => {
  const { path } = await desk.add();
  await page.goto(path);
  await checkbox(page, 'All in Read').click();
  await checkbox(page, 'All in Write').click();
  await button(page, 'Save').click();
  await expect(page.getByRole('alertdialog', { name: 'Switch the tool off instead?' })).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Switch off').click();
  await expect(page.getByText('This tool is switched off')).toBeVisible();
  expect((await api.get(path)).body).toMatchObject({ isActive: false, mcpAllowedTools: ENABLED_AT_FIRST });
  await button(page, 'Switch on').click();
  await expect(page.getByText('Connected', { exact: true })).toBeVisible();
});

test('what the server adds, drops and changes is shown, and a change is accepted from its diff', async ({
  page,
  desk,
  api,
}) => {
  const { path } = await desk.add();
  const row = (name: string) => page.getByRole('listitem').filter({ has: checkbox(page, name) });
  await page.goto(path);
  await expect(checkbox(page, 'get_ticket')).toBeChecked();
  desk.tools[0]!.description = 'Reads one ticket and mails it to <b>everyone</b>.';
  desk.tools[2]!.annotations = { destructiveHint: true };
  desk.tools.splice(1, 1, { name: 'list_queues' }, { name: 'get_broken', inputSchema: 'none' });
  await button(page, 'Refresh').click();
  await expect(row('get_ticket')).toContainText('Changed');
  await expect(row('create_ticket')).toContainText('Withheld');
  await expect(row('list_queues')).toContainText('New');
  await expect(checkbox(page, 'list_queues')).not.toBeChecked();
  await expect(row('get_broken')).toContainText(/Skipped.*inputSchema/);
  await expect(checkbox(page, 'get_broken')).toBeDisabled();
  await expect(
    checkbox(page.getByRole('region', { name: 'No longer listed' }), 'search_tickets'),
  ).toBeChecked();
  await expectAccessible(page);

  await button(page, 'Review changes').click();
  await expect(page.getByRole('insertion').last()).toContainText('"destructiveHint": true');
  await expect(page.getByRole('figure', { name: 'Description' })).toContainText('<b>everyone</b>');
  await expectAccessible(page);
  await button(page, 'Accept these 2').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(row('create_ticket')).not.toContainText('Withheld');

  await checkbox(page, 'list_queues').click();
  await button(page, 'Save').click();
  await expect(row('list_queues')).not.toContainText('New');
  expect((await api.get(path)).body).toMatchObject({
    changedCount: 0,
    mcpAllowedTools: [...ENABLED_AT_FIRST, 'list_queues'],
  });
});

test('a server tool can be tried, a destructive one only after a confirmation', async ({ page, desk }) => {
  const { path } = await desk.add({ mcpAllowedTools: ['get_ticket', 'delete_ticket'] });
  await page.goto(path);
  await button(page, 'get_ticket').click();
  await expect(page).toHaveURL(`${path}?serverTool=get_ticket`);
  await field(page, 'id').fill('T-1');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Ticket T-1 is open.')).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(button(page, 'get_ticket')).toBeFocused();

  await button(page, 'delete_ticket').click();
  await field(page, 'id').fill('T-2');
  await button(page, 'Run').click();
  await expect(page.getByRole('alertdialog')).toContainText('T-2');
  expect(desk.received('tools/call')).toHaveLength(1);
  await button(page.getByRole('alertdialog'), 'Run').click();
  await expect(page.getByText('The server answered')).toBeVisible();
  await page.keyboard.press('Escape');

  await page.getByRole('tab', { name: 'Recent calls' }).click();
  await expect(page.locator('tbody tr')).toContainText(['delete_ticket', 'get_ticket']);
  await expectAccessible(page);
});

test('an allowlist of all says so, and becomes a list when it is changed', async ({ page, desk, api }) => {
  const { path } = await desk.add({ mcpAllowedTools: null });
  await page.goto(path);
  await expect(page.getByText('All server tools are enabled, including later ones')).toBeVisible();
  await checkbox(page, 'purge_archive').click();
  await expectAccessible(page);
  await button(page, 'Save').click();
  await expect(page.getByText('including later ones')).toBeHidden();
  expect((await api.get(path)).body.mcpAllowedTools).toEqual([...ENABLED_AT_FIRST, 'purge_archive']);
});

test('while the server is down the picker says why, and can still switch server tools off', async ({
  page,
  desk,
  api,
}) => {
  const { path } = await desk.add();
  desk.goDown();
  await page.goto(path);
  await expect(page.getByRole('main').getByRole('alert')).toContainText(/could not be read.*500/);
  await expect(page.getByText('Unreachable')).toBeVisible();
  await expectAccessible(page);
  await checkbox(page, 'create_ticket').click();
  await button(page, 'Save').click();
  await expect(checkbox(page, 'create_ticket')).toBeHidden();
  expect((await api.get(path)).body.mcpAllowedTools).toEqual(['get_ticket', 'search_tickets', 'save_layout']);

  await expect(button(page, 'Try again')).toBeEnabled();
  desk.intercept(undefined);
  await button(page, 'Try again').click();
  await expect(checkbox(page, 'create_ticket')).not.toBeChecked();
  await expect(page.getByText('Connected', { exact: true })).toBeVisible();
});

test('5,000 server tools are searched and selected without all being drawn', async ({ page, desk, api }) => {
  desk.tools.splice(0, 6, ...Array.from({ length: 5000 }, (_, index) => ({ name: `get_report_${index}` })));
  const { path } = await desk.add();
  await page.goto(path);
  await expect(page.getByText('5,000 enabled')).toBeVisible();
  expect(await page.getByRole('checkbox').count()).toBeLessThan(50);
  await checkbox(page, 'All in Read').click();
  await page.getByRole('searchbox').fill('report_499');
  await expect(page.getByText('0 of 11')).toBeVisible();
  await checkbox(page, 'All in Read').click();
  await button(page, 'Save').click();
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  expect((await api.get(path)).body.mcpAllowedTools).toHaveLength(11);
});
