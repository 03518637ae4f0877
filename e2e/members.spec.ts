import type { Page } from '@playwright/test';
import { certificateAuthority } from '../test/support/certificate';
import { ADMIN, expect, expectAccessible, test } from './support/fixtures';

const PASSWORD = 'another long password';
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function shownLink(page: Page) {
  const dialog = page.getByRole('dialog', { name: 'Copy the invitation link' });
  await expect(dialog).toBeVisible();
  const [link] = /http\S+token=[\da-f]+/.exec((await dialog.textContent())!)!;
  await button(page, 'Done').click();
  return link;
}

test('a person is invited, joins, gets another role and is removed', async ({ page, browser }) => {
  await page.goto('/settings/members?new=1');
  await page.getByLabel('Email', { exact: true }).fill('New@Example.com');
  await page.getByRole('radio', { name: 'Tester' }).click();
  await expectAccessible(page);
  await button(page, 'Create link').click();
  const link = await shownLink(page);
  await expect(page.getByRole('table', { name: 'Invitations' })).toContainText('new@example.com');
  await expectAccessible(page);

  const guest = await browser.newPage();
  await guest.goto(link);
  await expect(guest.getByRole('heading', { name: 'Join My organization' })).toBeVisible();
  await guest.getByLabel('Your name').fill('Newcomer');
  await guest.getByLabel('Password', { exact: true }).fill('short');
  await button(guest, 'Create account and join').click();
  await expect(guest.getByText('Use at least 8 characters.')).toBeVisible();
  await guest.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await button(guest, 'Create account and join').click();
  const links = guest.getByRole('navigation', { name: 'Main' }).getByRole('link');
  await expect(links).toContainText(['Overview', 'Chat', 'Playground']);
  await expect(links.filter({ hasText: /Members|Contacts|Registry|Organizations|Certificate/ })).toHaveCount(
    0,
  );
  await guest.goto(link);
  await expect(guest.getByRole('heading', { name: 'This invitation is not valid' })).toBeVisible();

  await page.reload();
  await button(page, 'Actions for Newcomer').click();
  await page.getByRole('menuitem', { name: 'Change role' }).click();
  await page.getByRole('radio', { name: 'Member' }).click();
  await button(page, 'Change role').click();
  await expect(page.getByRole('row', { name: 'Newcomer' })).toContainText('Member');
  await guest.getByRole('link', { name: 'Open Patchbay' }).click();
  await guest.goto(new URL('/settings/certificates', link).href);
  await expect(guest).toHaveURL(/\/chat$/);

  await button(page, 'Actions for Newcomer').click();
  await page.getByRole('menuitem', { name: 'Remove member' }).click();
  await button(page, 'Remove member').click();
  await expect(page.getByText('Newcomer was removed.')).toBeVisible();
  await guest.reload();
  await expect(guest).toHaveURL(/\/sign-in/);
  await guest.close();

  await page.getByRole('link', { name: 'Audit trail' }).click();
  await page.getByRole('link', { name: 'member.role_changed' }).click();
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('previousRoletester');
  await button(page, 'All for this target').click();
  await expect(page.getByRole('row')).toContainText([
    'Action',
    'member.removed',
    'member.role_changed',
    'member.joined',
  ]);
  await expect(page.getByRole('row')).toHaveCount(4);
  await expectAccessible(page);
});

test('the audit trail names a contact and leads to them, until they are erased', async ({ page, api }) => {
  const { id } = await api.create('/contacts', { name: 'Customer A' });
  await page.goto('/settings/audit-trail');
  const row = page.getByRole('row', { name: 'contact.created' });
  await expect(row).toContainText('Customer A');
  await row.getByRole('link').click();
  await page.getByRole('dialog').getByRole('link', { name: 'Customer A' }).click();
  await expect(page).toHaveURL(`/contacts/${id}`);

  await api.delete(`/contacts/${id}`);
  await page.goto('/settings/audit-trail');
  await expect(row).toContainText('Erased contact');
});

test('an existing account signs in to accept, and can leave again', async ({ page, api }) => {
  const { invitation } = await api.create('/organizations', { name: 'Second', ownerEmail: ADMIN.email });
  const other = await api.create('/members', { email: 'other@example.com' });
  await page.goto(other.url);
  await expect(page.getByText(`you are signed in as ${ADMIN.email}`)).toBeVisible();
  await button(page, 'Sign out and continue').click();
  await expect(button(page, 'Create account and join')).toBeVisible();
  await expectAccessible(page);

  await page.goto(invitation.url);
  await expect(page.getByLabel('Your name')).toHaveCount(0);
  await page.getByLabel('Password', { exact: true }).fill(ADMIN.password);
  await button(page, 'Sign in').click();
  await button(page, 'Accept invitation').click();
  await expect(page.getByRole('complementary', { name: 'Second' })).toBeVisible();

  await page.getByRole('link', { name: 'Account', exact: true }).click();
  await button(page, 'Leave organization').click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Leave organization' }).click();
  await expect(page.getByRole('alertdialog')).toContainText('An organization needs an owner');
});

test('a stale tab writes nothing into the organization that another tab switched to', async ({
  page,
  context,
  api,
}) => {
  const stale = await context.newPage();
  await stale.goto('/settings/members?new=1');
  await stale.getByLabel('Email', { exact: true }).fill('typed@example.com');

  await page.goto('/settings/organizations?new=1');
  await page.getByLabel('Name', { exact: true }).fill('Second');
  await page.getByRole('dialog').getByRole('button', { name: 'Create organization' }).click();
  await expect(button(page, 'Switch to Second')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Switch to Second').click();
  await expect(page.getByRole('complementary', { name: 'Second' })).toBeVisible();

  await button(stale, 'Create link').click();
  await expect(stale.getByRole('alertdialog')).toContainText('This tab still shows My organization');
  await page.goto('/settings/audit-trail');
  await expect(page.getByRole('row')).toContainText(['Action', 'organization.created']);
  await expect(page.getByRole('row')).toHaveCount(2);

  await button(stale, 'Switch back').click();
  await button(stale, 'Create link').click();
  await shownLink(stale);
  expect((await api.get('/invitations')).body.results).toMatchObject([{ email: 'typed@example.com' }]);
});

test('the operator sees what a certificate is before trusting it, and a key never leaves the browser', async ({
  page,
  api,
}) => {
  const { cert, key } = await certificateAuthority('Private root');
  const sent: string[] = [];
  page.on('request', (request) => sent.push(request.postData() ?? ''));
  await page.goto('/settings/certificates?new=1');
  const dialog = page.getByRole('dialog');
  await page.getByLabel('Host name').fill('mcp.example.com');
  await page.getByRole('radio', { name: 'Extra CA' }).click();
  await page.getByLabel('Certificate', { exact: true }).fill(`${cert}\n${key}`);
  await dialog.getByRole('button', { name: 'Add exception' }).click();
  await expect(dialog).toContainText('This holds a private key');
  await page.getByLabel('Certificate', { exact: true }).fill(cert.replaceAll('\n', ' '));
  await expect(dialog).toContainText('CN=Private root');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Add exception' }).click();

  await page.getByRole('link', { name: 'mcp.example.com' }).click();
  await expect(dialog).toContainText((await api.get('/certificate-exceptions')).body.results[0].fingerprint);
  expect(sent.join()).not.toContain('PRIVATE KEY');
  await button(page, 'Delete exception').click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Delete exception' }).click();
  await expect(page.getByText('No exceptions')).toBeVisible();
});
