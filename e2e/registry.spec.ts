import { button, checkbox, field, test } from './support/desk';
import { expect, expectAccessible } from './support/fixtures';

const SECRET = 'client-secret-0123456789';

test('an entry starts from a tool, keeps its secret unseen, and says what deleting it affects', async ({
  page,
  desk,
  api,
  patchbay,
}) => {
  const { path } = await desk.add();
  const stored = async () => (await api.get('/mcp/private-registry')).body.results[0];
  await page.goto('/registry');
  await expect(page.getByRole('figure', { name: 'Callback URL' })).toContainText([
    `:${new URL(patchbay.url).port}/oauth/mcp/callback`,
    '/api/mcp/oauth/contacts/callback/',
  ]);
  await expectAccessible(page);

  await page.goto(`${path}?tab=authorization`);
  await page.getByRole('link', { name: 'Add an entry' }).click();
  const drawer = page.getByRole('dialog');
  await expect(field(drawer, 'Server URL')).toHaveValue(desk.url);
  await field(drawer, 'Client ID').fill('patchbay');
  await field(drawer, 'Client secret').fill(SECRET);
  await field(drawer, 'Extra parameters').fill('audience = desk');
  await field(drawer, 'Card origins').fill('https://*.example.com');
  await button(drawer, 'Add entry').click();
  await expect(field(drawer, 'Card origins')).toHaveAccessibleDescription(/is not an https:\/\/ origin/);
  await expectAccessible(page);
  await field(drawer, 'Card origins').fill('https://cdn.example.com\n');
  await button(drawer, 'Add entry').click();
  await expect(page.locator('tbody tr')).toHaveText([/Ticket desk.*OAuthTicket desk1/]);

  await page.goto(`${path}?tab=authorization`);
  await expect(page.getByRole('region', { name: 'Registry entry' })).toContainText('https://cdn.example.com');
  await page.getByRole('link', { name: 'Open entry' }).click();
  await expect(field(drawer, 'Client secret')).toHaveAttribute('placeholder', '••••');
  expect(await page.content()).not.toContain(SECRET);
  await checkbox(drawer, 'Leave out the resource parameter').check();
  await button(drawer, 'Save').click();
  await expect(drawer.getByText('Saved', { exact: true })).toBeVisible();
  expect(await stored()).toMatchObject({
    omitResource: true,
    oauthClientSecretMasked: '••••',
    extraAuthorizeParams: { audience: 'desk' },
  });

  await drawer.getByRole('radio', { name: 'None' }).click();
  await expect(field(drawer, 'Client ID')).toBeHidden();
  await expect(drawer).toContainText("Saving removes this entry's OAuth settings");
  await button(drawer, 'Save').click();
  await expect.poll(stored).toMatchObject({ oauthClientId: null, oauthClientSecretMasked: null });

  await button(drawer, 'Delete').click();
  const confirm = page.getByRole('alertdialog');
  await expect(confirm.getByRole('listitem')).toHaveText(['Ticket desk']);
  await expect(confirm).toContainText('Cards lose what it allows: https://cdn.example.com');
  await button(confirm, 'Delete entry').click();
  await expect(page.getByText('No entries yet')).toBeVisible();
});
