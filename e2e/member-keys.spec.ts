import { restClient } from '../test/support/rest-client';
import { expect, expectAccessible, test } from './support/fixtures';

test("a member's keys are named before they go, and can be taken over", async ({
  page,
  browser,
  api,
  patchbay,
}) => {
  const invitation = await api.create('/members', { email: 'new@example.com', role: 'admin' });
  const theirs = await browser.newPage();
  await theirs.goto(invitation.url);
  await theirs.getByLabel('Your name').fill('Newcomer');
  await theirs.getByLabel('Password', { exact: true }).fill('another long password');
  await theirs.getByRole('button', { name: 'Create account and join' }).click();
  await theirs.getByRole('link', { name: 'API keys' }).click();
  await theirs.getByRole('button', { name: 'Create key' }).first().click();
  const form = theirs.getByRole('dialog');
  await form.getByLabel('Name').fill('Shop backend');
  await form.getByRole('button', { name: 'Create key' }).click();
  const key = /pb_[\da-f]{48}/.exec(
    (await theirs
      .getByText(/pb_[\da-f]{48}/)
      .first()
      .textContent())!,
  )![0];
  await theirs.close();

  await page.goto('/settings/members');
  const choose = async (name: string) => {
    await page.getByRole('button', { name: 'Actions for Newcomer' }).click();
    await page.getByRole('menuitem', { name }).click();
  };
  await choose('Change role');
  await page.getByRole('radio', { name: 'Member' }).click();
  await expect(page.getByText('is deleted too: Shop backend.')).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();

  await choose('Remove member');
  await page.getByRole('switch', { name: 'Take over their keys' }).click();
  await expect(page.getByText('keeps working: Shop backend.')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Remove member' }).click();
  await expect(page.getByText('Newcomer was removed.')).toBeVisible();
  expect((await restClient(patchbay.url, key).get('/tools')).status).toBe(200);
});
