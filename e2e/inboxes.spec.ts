import { test } from './support/chat';
import { expect, expectAccessible } from './support/fixtures';

test('an admin adds an inbox, sees what strangers could call, and tries it in the preview', async ({
  page,
  api,
  addModel,
  patchbay,
}) => {
  await addModel();
  const { toolId } = await api.create('/tools/example', { mode: 'plain' });
  await api.patch(`/tools/${toolId}`, { mcpAllowedTools: ['get_order_status', 'cancel_order'] });
  await api.create('/contacts', { name: 'Customer A', sourceId: 'a' });

  await page.goto('/inboxes');
  await expect(page.getByText('No inboxes yet')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Add inbox' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name').fill('Shop help');
  await dialog.getByLabel('Allowed sites').fill('*.example.com');
  await dialog.getByRole('button', { name: 'Add inbox' }).click();
  await expect(dialog.getByText('with no wildcard')).toBeVisible();
  await dialog.getByLabel('Allowed sites').fill('Shop.example.com/cart, https://www.example.com\r\n');
  await dialog.getByRole('button', { name: 'Add inbox' }).click();

  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Shop help');
  const [inbox] = (await api.get('/inboxes')).body.results;
  expect(inbox.allowedOrigins).toEqual(['https://shop.example.com', 'https://www.example.com']);
  const tag = page.getByRole('region', { name: 'Paste this into your pages' });
  await expect(tag).toContainText(`src="${patchbay.url}/js/embed.min.js"`);
  await expect(tag).toContainText(`data-web-chat-id="${inbox.id}"`);
  const preview = page.frameLocator('iframe[title="The widget"]');
  await expect(preview.getByText('Sign in to chat')).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('button', { name: 'As Anonymous visitor' }).click();
  await page.getByRole('option', { name: 'Customer A' }).click();
  await page.getByRole('tab', { name: 'Settings' }).click();
  const look = page.getByRole('region', { name: 'Appearance' });
  await look.getByLabel('Greeting').fill('Welcome back');
  await look.getByLabel('Colour', { exact: true }).fill('#FFE14D');
  await expect(preview.getByText('Welcome back')).toBeVisible();
  await expect(preview.getByRole('banner')).toHaveCSS('color', 'rgb(0, 0, 0)');
  await expect(look.getByLabel('Colour', { exact: true })).toBeFocused();
  await look.getByRole('button', { name: 'Save' }).click();
  await expect(look.getByText('Saved')).toBeVisible();
  await preview.getByRole('textbox', { name: 'Message' }).fill('Hello');
  await preview.getByRole('button', { name: 'Send' }).click();
  await expect(preview.getByRole('article', { name: 'Reply' })).toHaveText('You said: Hello');

  await page.getByRole('switch', { name: 'Take only tokens made for this inbox' }).click();
  await page.getByRole('switch', { name: 'Let anonymous visitors chat' }).click();
  await expect(page.getByLabel("Delete visitors' conversations")).toHaveValue('90');
  await page.getByLabel("Delete visitors' conversations").selectOption('30');
  const exposed = page
    .getByRole('list', { name: 'Server tools that strangers could call' })
    .getByRole('listitem');
  await expect(exposed).toHaveText([/cancel_order.*Destructive/, /get_order_status/]);
  expect((await api.get(`/inboxes/${inbox.id}`)).body.allowsAnonymous).toBe(false);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Open to anyone' }).click();
  await expect
    .poll(async () => (await api.get(`/inboxes/${inbox.id}`)).body)
    .toMatchObject({
      allowsAnonymous: true,
      needsOwnToken: true,
      visitorRetentionDays: 30,
      greeting: 'Welcome back',
      primaryColor: '#ffe14d',
    });

  await page.getByRole('switch', { name: 'Active' }).click();
  await expect(preview.getByText('This chat is not available')).toBeVisible();
  await page.getByRole('tab', { name: 'Conversations' }).click();
  await expect(page.getByRole('row', { name: /Hello/ })).toContainText('Customer A');
  await page.getByRole('link', { name: 'Hello' }).click();
  await expect(page.getByRole('article', { name: 'Reply' })).toHaveText('You said: Hello');

  await page.goto('/inboxes');
  await expect(page.getByRole('row', { name: /Shop help/ })).toContainText('Switched off');
  await page.goto(`/inboxes/${inbox.id}?tab=settings`);
  await expect(preview.getByText('This chat is not available')).toBeVisible();
  await page.getByRole('button', { name: 'Delete inbox' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Delete inbox' }).click();
  await expect(page.getByText('No inboxes yet')).toBeVisible();
});

test("an admin signs a contact out of the widget from the contact's page", async ({ page, api }) => {
  const { contactId } = await api.create('/setup-contact-credentials', { sourceId: 'a', mcpCredentials: [] });
  await page.goto(`/contacts/${contactId}`);
  await page.getByRole('button', { name: 'Sign out everywhere' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Sign out everywhere' }).click();
  await expect(page.getByText('a was signed out')).toBeVisible();
  expect((await api.get('/audit-events?action=contact.signed_out')).body.results).toMatchObject([
    { targetId: contactId },
  ]);
});
