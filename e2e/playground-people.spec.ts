import type { Page } from '@playwright/test';
import { startOAuthServer } from '../test/support/oauth-server';
import { test } from './support/chat';
import { expect, expectAccessible } from './support/fixtures';
import { changeRole } from './support/membership';

const picker = (page: Page) => page.getByRole('button', { name: /^Who to be/ });

async function openPopup(page: Page, button: string): Promise<Page> {
  const opened = page.waitForEvent('popup');
  await page.getByRole('log').getByRole('button', { name: button }).click();
  return opened;
}

test('a contact connects in the popup with nothing to type, and gets the answer and its card', async ({
  page,
  api,
  chat,
  model,
  addModel,
}) => {
  await addModel();
  const { agentId, contactId } = await api.create('/tools/example', { mode: 'oauth' });
  await page.goto(`/playground?agent=${agentId}&anonymous=true`);
  await expect(page.getByText('is not offered in this conversation')).toBeVisible();
  await expect(page.getByText("runs with a contact's own account")).toBeVisible();
  await chat.say('Where is A-1001?');
  await expect(chat.replies).toHaveText('You said: Where is A-1001?');
  expect(model.requests[0]!.tools).toEqual([]);

  await picker(page).click();
  await expect(page.getByRole('option', { name: 'Customer B' })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('combobox', { name: 'Search contacts' }).fill('customer a');
  await expect(page.getByRole('option', { name: /Customer/ })).toHaveCount(1);
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(new RegExp(`contact=${contactId}$`));

  model.script(
    { calls: [{ name: 'my_orders__connect' }] },
    { calls: [{ name: 'my_orders__get_order_status', arguments: { order_id: 'A-1001' } }] },
  );
  await chat.say('Where is A-1001?');
  await expect(chat.transcript.getByRole('button', { name: 'Not now' })).toBeVisible();
  await page.reload();
  await expect(chat.transcript.getByRole('button', { name: 'Not now' })).toBeVisible();
  await expectAccessible(page);
  const popup = await openPopup(page, 'Connect My orders');
  await popup.getByRole('button', { name: 'Allow' }).click();

  await expect(chat.replies).toContainText('Here is what I found');
  await expect(chat.card.getByText('A-1001').first()).toBeVisible();
  await expect(chat.questions).toHaveCount(1);
  const history = page.getByRole('navigation', { name: 'Conversations' }).getByRole('link');
  await expect(history).toContainText(['Customer A', 'Anonymous']);
  await history.last().click();
  await expect(picker(page)).toContainText('Anonymous');
});

test('the / list connects with no model, and then lists the server tools', async ({ page, api, chat }) => {
  const { agentId, contactId } = await api.create('/tools/example', { mode: 'oauth' });
  await page.goto(`/playground?agent=${agentId}&contact=${contactId}`);
  await chat.openCommand('connect');
  await chat.transcript.getByRole('button', { name: 'Not now' }).click();
  await expect(chat.replies).toContainText('was not connected');

  await chat.openCommand('connect');
  const popup = await openPopup(page, 'Connect My orders');
  await popup.getByRole('button', { name: 'Allow' }).click();
  await expect(chat.replies.last()).toContainText('Connected My orders');
  await chat.composer.fill('/');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText([/get_order_status/]);
});

test("an admin reads a contact's conversation, and cannot write to it", async ({
  page,
  api,
  chat,
  addModel,
}) => {
  await addModel();
  const { agentId, contactId } = await api.create('/tools/example', { mode: 'oauth' });
  const { conversationId } = await api.create(`/agents/${agentId}/completions`, {
    contactId,
    message: { content: 'Hello' },
  });
  await page.goto(`/playground?conversation=${conversationId}`);
  await expect(chat.replies).toHaveText('You said: Hello');
  await expect(picker(page)).toContainText('Customer A');
  await expect(chat.composer).toBeHidden();
  await page.getByRole('link', { name: 'Start your own' }).click();
  await expect(chat.composer).toBeVisible();
  await expect(picker(page)).toContainText('Customer A');
});

test('a member chats, and connects an account of their own on the way', async ({
  page,
  api,
  chat,
  model,
  addModel,
  closing,
  patchbay,
}) => {
  const server = closing(await startOAuthServer());
  const tool = await api.create('/tools', {
    displayName: 'CRM',
    name: 'crm',
    mcpUrl: server.url,
    authSubject: 'member',
  });
  await api.create('/agents', {
    name: 'Helper',
    slug: 'helper',
    modelId: (await addModel()).id,
    tools: [{ toolId: tool.id }],
  });
  await changeRole(patchbay.dataDirectory, 'member');
  await page.goto('/chat');
  await expect(page.getByText('will be listed here')).toBeVisible();
  await expectAccessible(page);

  model.script({ calls: [{ name: 'crm__connect' }] }, { calls: [{ name: 'crm__whoami' }] });
  await chat.say('Who am I?');
  const popup = await openPopup(page, 'Connect CRM');
  await popup.getByLabel('Login').fill('grace');
  await popup.getByRole('button', { name: 'Allow' }).click();
  await expect(chat.replies).toContainText('Here is what I found: grace');

  await page.reload();
  await chat.transcript.getByRole('button', { name: 'whoami' }).click();
  await expect(chat.transcript.getByText('grace', { exact: true })).toBeVisible();
  await expect(page.getByText(/Wire messages|Headers|View execution|Call a server tool/)).toHaveCount(0);
  await expect(picker(page)).toHaveCount(0);
});
