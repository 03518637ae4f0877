import { restClient } from '../test/support/rest-client';
import { ADMIN, expect, expectAccessible, test } from './support/fixtures';

test('each card of the organization saves by itself', async ({ page, api }) => {
  await page.goto('/settings', { waitUntil: 'networkidle' });
  const general = page.getByRole('region', { name: 'General' });
  const safety = page.getByRole('region', { name: 'Destructive server tools' });
  const name = general.getByLabel('Name');
  await safety.getByRole('switch').click();

  await name.fill('x'.repeat(101));
  await general.getByRole('button', { name: 'Save' }).click();
  await expect(name).toHaveAccessibleDescription('Use at most 100 characters.');
  await expect(name).toBeFocused();
  await expect(name).toHaveValue('x'.repeat(101));
  await expectAccessible(page);

  await name.fill('  Example Shop ');
  await name.press('Enter');
  await expect(page.getByRole('complementary', { name: 'Example Shop' })).toBeVisible();
  await expect(name).toHaveValue('Example Shop');
  expect((await api.get('/organization')).body).toMatchObject({
    name: 'Example Shop',
    holdDestructiveTools: true,
  });

  await safety.getByRole('button', { name: 'Save' }).click();
  await expect(safety.getByRole('status')).toHaveText('Saved');
  expect((await api.get('/organization')).body.holdDestructiveTools).toBe(false);
});

test('neither a link nor the palette loses an unsaved card unasked', async ({ page }) => {
  const name = page.getByRole('textbox', { name: 'Name' });
  const question = page.getByRole('alertdialog', { name: 'Leave without saving?' });
  await page.goto('/');
  await page.getByRole('navigation').getByRole('link', { name: 'Organization', exact: true }).click();
  await name.fill('Renamed');
  await page.getByRole('navigation').getByRole('link', { name: 'Tools' }).click();
  await question.getByRole('button', { name: 'Cancel' }).click();
  await expect(name).toHaveValue('Renamed');

  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('option', { name: 'Certificate' }).click();
  await question.getByRole('button', { name: 'Discard and leave' }).click();
  await expect(page).toHaveURL('/settings/certificates');
  await page.getByRole('navigation').getByRole('link', { name: 'Tools' }).click();
  await expect(page).toHaveURL('/tools');
});

test('the password changes only with the current one', async ({ page }) => {
  await page.goto('/settings/account', { waitUntil: 'networkidle' });
  const current = page.getByLabel('Current password');
  const next = page.getByLabel('New password');
  await current.fill('not the password');
  await next.fill('another long password');
  await next.press('Enter');
  await expect(current).toHaveAccessibleDescription('That is not your current password.');
  await expectAccessible(page);

  await current.fill(ADMIN.password);
  await current.press('Enter');
  await expect(page.getByRole('status')).toHaveText('Saved');
  await expect(next).toBeEmpty();

  await page.context().clearCookies();
  await page.goto('/sign-in');
  await page.getByLabel('Email').fill(ADMIN.email);
  await page.getByLabel('Password').fill('another long password');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: 'Overview' })).toBeVisible();
});

test('an API key is shown once, works, and stops when deleted', async ({ page, patchbay }) => {
  await page.goto('/settings/api-keys?new=1');
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name').fill('Storefront');
  await dialog.getByRole('radio', { name: 'Admin' }).click();
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Create key' }).click();

  const shown = dialog.getByRole('figure', { name: 'Key' }).locator('pre');
  const key = await shown.innerText();
  await page.mouse.click(5, 5);
  await expectAccessible(page);
  await expect(shown).toBeVisible();
  const storefront = restClient(patchbay.url, key);
  expect((await storefront.get('/api-keys')).status).toBe(200);
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(page.getByRole('row', { name: 'Storefront' })).toContainText(`••••${key.slice(-4)}Admin`);
  await expect(page).toHaveURL('/settings/api-keys');
  await page.reload({ waitUntil: 'networkidle' });
  expect(await page.content()).not.toContain(key);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Delete Storefront' }).click();
  const question = page.getByRole('alertdialog');
  await expect(question).toContainText(/refused from its next request.*It was last used/);
  await question.getByRole('button', { name: 'Delete key' }).click();
  await expect(question).toBeHidden();
  await expect(page.getByRole('row', { name: 'Storefront' })).toHaveCount(0);
  expect((await storefront.get('/api-keys')).status).toBe(401);
});

test('the API reference has every operation, with its fields and an example', async ({
  page,
  api,
  patchbay,
}) => {
  const { paths } = (await api.get('/openapi.json')).body;
  await page.goto('/settings/api-reference', { waitUntil: 'networkidle' });
  const operations = page.getByRole('button', { name: /^(GET|POST|PUT|PATCH|DELETE) / });
  await expect(operations).toHaveCount(Object.values<object>(paths).flatMap(Object.keys).length);

  await expect(page.getByRole('region', { name: 'API keys', exact: true })).toContainText('/api-keys/{id}');
  await operations.filter({ hasText: '/tools/{id}/call' }).click();
  const call = page.getByRole('region', { name: 'Tools' });
  await expect(call.getByRole('figure', { name: 'Example' })).toContainText(
    `curl -X POST "${patchbay.url}/api/v1/tools/<id>/call"`,
  );
  await expect(call.getByRole('listitem')).toContainText([/^id required/, /^name required/, /^executionId/]);
  await expectAccessible(page);
});

test('the Back button asks before it loses an unsaved card or drawer', async ({ page }) => {
  const name = page.getByRole('textbox', { name: 'Name', exact: true });
  const question = page.getByRole('alertdialog', { name: 'Leave without saving?' });
  // `page.goBack` would wait for a navigation that is held.
  const back = () => page.evaluate(() => history.back());
  await page.goto('/models', { waitUntil: 'networkidle' });
  await page.getByRole('navigation').getByRole('link', { name: 'Organization', exact: true }).click();
  await name.fill('Renamed');
  await back();
  await question.getByRole('button', { name: 'Cancel' }).click();
  await expect(page).toHaveURL('/settings/organization');
  await expect(name).toHaveValue('Renamed');
  await back();
  await question.getByRole('button', { name: 'Discard and leave' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Models');

  await page.getByRole('button', { name: 'Add model' }).first().click();
  await expect(page).toHaveURL('/models?new=1');
  await name.fill('Half done');
  await back();
  await question.getByRole('button', { name: 'Cancel' }).click();
  await expect(name).toHaveValue('Half done');
  await back();
  await question.getByRole('button', { name: 'Discard and leave' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
});
