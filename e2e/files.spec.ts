import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { download, MB, PDF, PNG } from '../test/files/samples';
import { gate, test } from './support/chat';
import { expect, expectAccessible } from './support/fixtures';

const SCAN = {
  name: 'scan_receipt',
  inputSchema: { type: 'object', properties: { imageUrl: { type: 'string', format: 'uri' } } },
};
const fileOf = (name: string, buffer: Buffer) => ({ name, buffer, mimeType: 'application/octet-stream' });
const waiting = (page: Page) =>
  page.getByRole('listitem').filter({ has: page.getByRole('button', { name: /^Remove / }) });

async function pick(page: Page, ...files: ReturnType<typeof fileOf>[]) {
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Attach files' }).click();
  await (await choosing).setFiles(files);
}

const transferOf = (page: Page, name: string, texts: Record<string, string> = {}) =>
  page.evaluateHandle(
    (given) => {
      const data = new DataTransfer();
      data.items.add(new File(['Hello'], given.name));
      for (const [type, text] of Object.entries(given.texts)) data.setData(type, text);
      return data;
    },
    { name, texts },
  );

test('with the skill on, a photo goes from the composer to a server', async ({
  page,
  openAgent,
  chat,
  model,
}) => {
  const server = await openAgent([SCAN], { askFirst: [SCAN.name] });
  const playground = page.url();
  await page.goto('/agents');
  await page.getByText('Helper', { exact: true }).click();
  await page.getByRole('switch', { name: 'Give attached files to tools' }).click();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Version 2')).toBeVisible();
  await page.goto(playground);
  await expect(page.getByText('will be listed here')).toBeVisible();

  await pick(page, fileOf('receipt.png', PNG), fileOf('<b>terms &amp; "more".pdf', PDF));
  model.script({ calls: [{ name: SCAN.name }] }, { text: 'It is a receipt.' });
  await chat.say('What is this?');
  await expect(waiting(page)).toHaveCount(0);
  await expect(chat.replies).toContainText('[file: receipt.png]');
  await page.getByRole('button', { name: 'Approve' }).click();
  await expect(chat.replies).toContainText('It is a receipt.');
  expect(await download(server.received('tools/call')[0]!.message.params.arguments.imageUrl)).toEqual(PNG);

  await page.reload();
  await expect(chat.questions.locator('img')).toHaveJSProperty('naturalWidth', 1);
  const saving = page.waitForEvent('download');
  await chat.questions.getByRole('button', { name: '<b>terms &amp; "more".pdf' }).click();
  expect(readFileSync(await (await saving).path())).toEqual(PDF);
  await expectAccessible(page);
});

test('a message waits for its uploads, and each failure says why', async ({ page, openAgent, chat }) => {
  await openAgent([]);
  const send = page.getByRole('button', { name: 'Send' });
  const network = gate();
  await page.route('**/files/*', (route) => network.opened.then(() => route.abort()), { times: 1 });
  await chat.composer.fill('Here');
  await pick(
    page,
    fileOf('a.pdf', PDF),
    fileOf('huge.bin', Buffer.alloc(25 * MB + 1)),
    fileOf('nothing.txt', Buffer.alloc(0)),
  );
  await expect(page.getByRole('progressbar', { name: 'Uploading a.pdf' })).toBeVisible();
  await expect(waiting(page)).toContainText(['a.pdf', 'Over the limit of 25 MB.', 'This file is empty.']);
  await expectAccessible(page);
  for (const name of ['huge.bin', 'nothing.txt'])
    await page.getByRole('button', { name: `Remove ${name}` }).click();
  await expect(send).toBeDisabled();

  network.open();
  await page.getByRole('button', { name: 'Upload a.pdf again' }).click();
  await expect(send).toBeEnabled();

  await page.route('**/api/rpc/conversations/send', (route) => route.abort(), { times: 1 });
  await send.click();
  await expect(page.getByText('Patchbay did not answer')).toBeVisible();
  await expect(waiting(page)).toHaveCount(1);
  await send.click();
  await expect(chat.questions).toContainText('a.pdf');
});

test('member chat takes dropped and pasted files, ten at most, and needs no words', async ({
  page,
  openAgent,
  chat,
}) => {
  await openAgent([]);
  await page.goto('/chat');
  await expect(page.getByText('will be listed here')).toBeVisible();
  const dataTransfer = await transferOf(page, 'dropped.txt');
  await page.getByRole('main').dispatchEvent('dragenter', { dataTransfer });
  await expect(page.getByText('Drop to attach')).toBeVisible();
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(page.getByText('Drop to attach')).toBeHidden();

  const cells = { 'text/plain': '1\t2', 'text/html': '<table></table>' };
  for (const pasted of [await transferOf(page, 'cells.png', cells), await transferOf(page, 'pasted.txt')]) {
    await chat.composer.evaluate(
      (box, clipboardData) =>
        box.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true })),
      pasted,
    );
  }
  await expect(waiting(page)).toHaveText([/dropped\.txt/, /pasted\.txt/]);

  await pick(page, ...Array.from({ length: 9 }, (_, index) => fileOf(`${index}.pdf`, PDF)));
  await expect(page.getByText('A message takes up to 10 files')).toBeVisible();
  await page.getByRole('button', { name: 'Send' }).click();
  await expect(chat.questions.getByRole('listitem')).toHaveCount(10);
  await expect(chat.replies).toContainText('dropped.txt');
});
