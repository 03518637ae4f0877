import { text } from 'node:stream/consumers';
import type { Page } from '@playwright/test';
import { startMcpServer, type Fixture } from '../test/support/mcp-servers';
import { runSql } from '../test/support/stored';
import { test as signedIn, expect, expectAccessible } from './support/fixtures';

const SECRET = 'desk-secret-0123456789';

interface Desk {
  server: Fixture;
  /** Takes the arguments as JSON text, and answers the execution's id. */
  call: (name: string, json?: string) => Promise<string>;
}

const test = signedIn.extend<{ desk: Desk }>({
  async desk({ api, closing }, provide) {
    const server = closing(
      await startMcpServer([
        { name: 'get_ticket' },
        { name: 'create_ticket' },
        { name: 'delete_ticket' },
        {
          name: 'find_owner',
          run: () => ({ isError: true, content: [{ type: 'text', text: '<b>Nobody</b>' }] }),
        },
      ]),
    );
    const tool = await api.create('/tools', {
      displayName: 'Ticket desk',
      mcpUrl: server.url,
      rawMcpHeader: { 'X-Key': SECRET },
    });
    const call = async (name: string, json = '{}') =>
      (await api.post(`/tools/${tool.id}/call`, `{"name":"${name}","arguments":${json}}`)).body.executionId;
    await provide({ server, call });
  },
});

const rowsOf = (page: Page) => page.getByRole('table', { name: 'Executions' }).locator('tbody tr');

test('the filters offer more than one page of agents', async ({ page, api }) => {
  for (let index = 0; index <= 100; index++)
    await api.create('/agents', { name: `Agent ${index}`, slug: `agent-${index}`, tools: [] });
  await page.goto('/executions?status=ok');
  await expect(
    page.getByRole('combobox', { name: 'Agent' }).getByRole('option', { name: 'Agent' }),
  ).toHaveCount(101);
});

test('calls appear as they happen, and filters live in the URL', async ({ page, desk }) => {
  const rows = rowsOf(page);
  await page.goto('/executions');
  await expect(page.getByText('No executions yet')).toBeVisible();
  await expectAccessible(page);

  for (const name of ['get_ticket', 'find_owner', 'delete_ticket']) await desk.call(name);
  await expect(rows).toContainText(['Refused', 'Tool error', 'OK']);
  await expectAccessible(page);

  await page.getByRole('searchbox').fill('ticket');
  await expect(rows).toContainText(['delete_ticket', 'get_ticket']);
  await page.getByRole('combobox', { name: 'Status' }).selectOption('Refused');
  await expect(page).toHaveURL('/executions?search=ticket&status=refused');
  await page.reload();
  await expect(rows).toHaveText([/delete_ticket/]);

  await page.getByRole('button', { name: 'Date' }).click();
  await page.getByLabel('To', { exact: true }).fill('2020-01-31');
  await expect(page.getByText('No matches')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Today' }).click();
  await expect(rows).toHaveCount(1);
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(rows).toHaveCount(3);
  await expect(page).toHaveURL('/executions');
});

test('the list is paged and sorted, and mends a URL that makes no sense', async ({ page, desk }) => {
  await desk.call('find_owner');
  for (let count = 0; count < 25; count++) await desk.call('get_ticket');
  await page.goto('/executions?page=9&sort=colour&status=fine&from=soon');
  await expect(page.getByText('26–26 of 26')).toBeVisible();
  await page.getByRole('button', { name: 'Previous page' }).click();
  await expect(rowsOf(page)).toHaveCount(25);
  await page.getByRole('button', { name: 'Time' }).click();
  await expect(page.getByRole('columnheader', { name: 'Time' })).toHaveAttribute('aria-sort', 'ascending');
  await expect(rowsOf(page).first()).toContainText('find_owner');
});

test('the first paint already has the rows', async ({ page, desk }) => {
  await desk.call('get_ticket');
  expect(await (await page.request.get('/executions')).text()).toContain('>get_ticket<');
});

test('a row opens a drawer with its own URL, exact numbers and markup as text', async ({ page, desk }) => {
  const id = await desk.call('find_owner', '{"ticket":9123456789012345677}');
  await desk.call('get_ticket');
  await page.goto('/executions', { waitUntil: 'networkidle' });
  await page.getByRole('link', { name: 'get_ticket' }).focus();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  const drawer = page.getByRole('dialog', { name: 'find_owner' });
  await expect(page).toHaveURL(`/executions?id=${id}`);
  await expect(drawer.getByRole('figure', { name: 'Input' })).toContainText('"ticket": 9123456789012345677');
  await expect(drawer.getByRole('figure', { name: 'Output' })).toContainText('<b>Nobody</b>');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('link', { name: 'find_owner' })).toBeFocused();

  await page.goto(`/executions?id=${id}&status=ok`);
  await expect(drawer).toContainText('The server answered with an error');
  await page.goto('/executions?id=gone');
  await expect(page.getByRole('dialog')).toContainText('There is no such execution');
});

test('a read runs again at once, and a write only after a question', async ({ page, desk }) => {
  const calls = () => desk.server.received('tools/call');
  const read = await desk.call('get_ticket', '{"ticket":9123456789012345677}');
  await page.goto(`/executions?id=${read}`);
  await page.getByRole('button', { name: 'Run again' }).click();
  await expect(page).not.toHaveURL(new RegExp(read));
  expect(calls()).toHaveLength(2);
  expect(calls()[1]!.rawBody).toContain('{"ticket":9123456789012345677}');

  await page.goto(`/executions?id=${await desk.call('create_ticket')}`);
  await page.getByRole('button', { name: 'Run again' }).click();
  const question = page.getByRole('alertdialog', { name: 'Run create_ticket again?' });
  await expect(question).toContainText('It can change data in Ticket desk');
  expect(calls()).toHaveLength(3);
  await question.getByRole('button', { name: 'Run again' }).click();
  await expect(question).toBeHidden();
  expect(calls()).toHaveLength(4);
});

test('an input that was cut or redacted is not offered to run again', async ({ page, desk }) => {
  const reasons = {
    [SECRET]: 'a secret was removed',
    ['x'.repeat(40_000)]: 'only a part of its input was kept',
  };
  for (const [note, reason] of Object.entries(reasons)) {
    await page.goto(`/executions?id=${await desk.call('get_ticket', JSON.stringify({ note }))}`);
    await expect(page.getByRole('dialog')).toContainText(reason);
    await expect(page.getByRole('button', { name: 'Run again' })).toHaveCount(0);
  }
});

test('the export holds what the filters select', async ({ page, desk }) => {
  await desk.call('get_ticket');
  await desk.call('find_owner');
  await page.goto('/executions?status=ok', { waitUntil: 'networkidle' });
  for (const [format, extension] of Object.entries({ CSV: '.csv', 'JSON Lines': '.jsonl' })) {
    await page.getByRole('button', { name: 'Export' }).click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('menuitem', { name: format }).click(),
    ]);
    expect(download.suggestedFilename()).toContain(extension);
    const content = await text(await download.createReadStream());
    expect(content).toContain('get_ticket');
    expect(content).not.toContain('find_owner');
  }
});

test('when the connection fails, the rows stay and a retry is offered', async ({ page, context, desk }) => {
  await desk.call('get_ticket');
  await page.goto('/executions', { waitUntil: 'networkidle' });
  await context.setOffline(true);
  await expect(page.getByText('These rows may be out of date.')).toBeVisible();
  await expect(rowsOf(page)).toHaveCount(1);
  await page.getByRole('combobox', { name: 'Source' }).selectOption('API');
  await expect(page.getByRole('main').getByRole('alert')).toContainText(/Patchbay did not answer.*Try again/);
  await expectAccessible(page);
  await context.setOffline(false);
  await expect(rowsOf(page)).toContainText(['get_ticket']);
});

test('a gateway call that asked for input can be filtered for, and is explained', async ({
  page,
  desk,
  patchbay,
}) => {
  const id = await desk.call('create_ticket');
  await desk.call('get_ticket');
  await runSql(
    patchbay.dataDirectory,
    `UPDATE "Execution" SET source = 'gateway', status = 'input_required' WHERE id = '${id}'`,
  );
  for (const [name, choice] of [
    ['Source', 'Gateway'],
    ['Status', 'Asked for input'],
  ]) {
    await page.goto('/executions', { waitUntil: 'networkidle' });
    await page.getByRole('combobox', { name }).selectOption(choice!);
    await expect(rowsOf(page)).toHaveText([/create_ticket.*Asked for input.*Gateway/]);
  }
  await page.getByRole('link', { name: 'create_ticket' }).click();
  await expect(page.getByRole('dialog')).toContainText('The server asked the user a question.');
});
