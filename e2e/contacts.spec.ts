import type { Page } from '@playwright/test';
import { startModelStandIn } from '../test/support/model-stand-in';
import { button, checkbox, field, test, TOKEN } from './support/desk';
import { expect, expectAccessible } from './support/fixtures';
import { changeRole } from './support/membership';

const headers = { Authorization: `Bearer ${TOKEN}` };

async function chooseContact(page: Page, picker: string, name: string) {
  await page.getByRole('button', { name: picker }).click();
  await page.getByRole('combobox', { name: 'Search contacts' }).fill(name);
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText([new RegExp(name)]);
  await page.keyboard.press('Enter');
}

test('a contact is added, given a credential, and erased', async ({ page, desk, api }) => {
  desk.requireToken();
  const { path } = await desk.add({ authSubject: 'contact' });
  await page.goto('/contacts');
  await expect(page.getByRole('figure', { name: 'Request' })).toContainText('/setup-contact-credentials');
  await expectAccessible(page);

  const dialog = page.getByRole('dialog');
  await button(page, 'Add contact').click();
  await field(dialog, 'Name').fill('Customer A');
  await field(dialog, 'Source ID').fill(' user-1 ');
  await field(dialog, 'Metadata').fill('[1]');
  await button(dialog, 'Add contact').click();
  await expect(field(dialog, 'Metadata')).toHaveAccessibleDescription(/Enter a JSON object/);
  await field(dialog, 'Metadata').fill('{"account": 9007199254740993}');
  await button(dialog, 'Add contact').click();
  await expect(page.getByRole('figure', { name: 'Metadata' })).toContainText('9007199254740993');
  const contactId = page.url().split('/').at(-1);
  const call = () => api.post(`${path}/call`, { name: 'search_tickets', contactId });

  await button(page, 'Add credential').click();
  await field(dialog, 'Tool').selectOption('Ticket desk');
  await field(dialog, 'Token').fill(TOKEN);
  await expectAccessible(page);
  await button(dialog, 'Save').click();
  await expect(page.getByText('Authorization: ••••')).toBeVisible();
  expect(await page.content()).not.toContain(TOKEN);

  await button(page, 'Replace the credential for Ticket desk').click();
  await button(dialog, 'Add header').click();
  await field(dialog, 'Name of header 2').fill('X-Plan');
  await field(dialog, 'Value of header 2').fill('{{as_it_is}}');
  await button(dialog, 'Save').click();
  await expect(page.getByText('X-Plan: ••••')).toBeVisible();
  expect((await call()).status).toBe(200);
  expect(desk.requests.at(-1)?.headers).toMatchObject({
    authorization: headers.Authorization,
    'x-plan': '{{as_it_is}}',
  });
  await expect(page.getByRole('table', { name: 'Recent executions' })).toContainText('search_tickets');
  await expectAccessible(page);

  await button(page, 'Delete the credential for Ticket desk').click();
  await button(page, 'Delete credential').click();
  await expect(page.getByText('This contact has no credential')).toBeVisible();
  expect(JSON.stringify((await call()).body)).toContain('AUTHORIZATION_REQUIRED');

  await button(page, 'Erase contact').click();
  await expect(page.getByRole('alertdialog')).toContainText('The input and output of its executions');
  await button(page.getByRole('alertdialog'), 'Erase contact').click();
  await button(page, 'Try the OAuth example').click();
  await expect(page).toHaveURL(/\/playground\?agent=agent_\w+&contact=\w+/);
  expect((await api.get(`/contacts/${contactId}`)).status).toBe(404);
});

test("the list is searched and filtered, and a contact's page leads to its conversations", async ({
  page,
  api,
  closing,
}) => {
  const model = closing(await startModelStandIn());
  await api.create('/models', {
    name: 'Stand-in',
    provider: 'openai_compatible',
    model: 'stand-in',
    baseUrl: model.url,
    contextWindow: 32_000,
  });
  const { agentId } = await api.create('/tools/example', {});
  const { id: contactId } = await api.create('/contacts', { name: 'Customer A', sourceId: 'user-1' });
  await api.create('/contacts', { name: 'Visitor' });
  await api.create(`/agents/${agentId}/completions`, { message: { content: 'Good morning' }, contactId });

  const rows = page.locator('tbody tr');
  await page.goto('/contacts?kind=anonymous');
  await expect(rows).toHaveText([/Visitor.*Anonymous/]);
  await button(page, 'Clear filters').click();
  await expect(rows).toHaveCount(2);
  await expectAccessible(page);
  await page.getByRole('searchbox').fill('user-1');
  await expect(rows).toHaveText([/Customer A/]);
  await page.getByRole('link', { name: 'Customer A' }).click();

  await button(page, 'Edit').click();
  await field(page, 'Email').fill(' A@Example.com');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('a@example.com');
  await expect(page.getByRole('link', { name: 'Chat as this contact' })).toHaveAttribute(
    'href',
    `/playground?contact=${contactId}`,
  );
  await page.getByRole('table', { name: 'Conversations' }).getByRole('link').click();
  await expect(page.getByRole('log', { name: 'Conversation' })).toContainText('Good morning');
});

test("a contact's tool is listed, tried and run again as that contact only", async ({
  page,
  desk,
  api,
  patchbay,
}) => {
  desk.requireToken();
  await page.goto('/tools/new');
  await expect(field(page, 'Server URL')).toBeFocused();
  await field(page, 'Server URL').fill(desk.url);
  await page.getByRole('radio', { name: 'Individual contact authorization' }).click();
  await expect(page.getByText('Each contact signs in, or is given a credential')).toBeVisible();
  await button(page, 'Add tool').click();
  await expect(page.getByRole('tab', { name: 'Authorization' })).toHaveAttribute('aria-selected', 'true');
  await expect(page.getByText('Connects per contact')).toBeVisible();

  const [{ id: toolId }] = (await api.get('/tools')).body.results;
  await api.create('/contacts', { name: 'Customer B', sourceId: 'b' });
  const setup = { sourceId: 'a', name: 'Customer A', mcpCredentials: [{ toolId, headers }] };
  const { contactId } = (await api.post('/setup-contact-credentials', setup)).body;
  await page.getByRole('tab', { name: 'Server tools' }).click();
  await expect(page.getByText('Each contact has a catalog of their own')).toBeVisible();
  await expect(page.getByText('All server tools are enabled')).toBeVisible();
  await chooseContact(page, 'List as', 'Customer B');
  await expect(page.getByText('This contact has not connected an account')).toBeVisible();
  await chooseContact(page, 'List as', 'Customer A');
  await expect(checkbox(page, 'get_ticket')).toBeChecked();
  await expect(checkbox(page, 'delete_ticket')).not.toBeChecked();

  await button(page, 'search_tickets').click();
  await button(page, 'Run as Customer A').click();
  await page.getByRole('link', { name: 'View execution' }).click();
  await expect(page.getByRole('link', { name: 'Customer A' })).toHaveAttribute(
    'href',
    `/contacts/${contactId}`,
  );
  await button(page, 'Run again as Customer A').click();
  await expect(page.getByText('It ran again')).toBeVisible();
  const ran = { contactId, status: 'ok' };
  expect((await api.get('/executions')).body.results).toMatchObject([ran, ran]);
  const execution = page.url();

  await button(page.getByRole('dialog'), 'Close').click();
  await chooseContact(page, 'Contact All', 'Customer B');
  await expect(page.getByText('No matches')).toBeVisible();
  await button(page, 'Contact Customer B').click();
  await expect(page.getByRole('listbox').getByRole('option')).toHaveCount(3);
  await expectAccessible(page);
  await page.goto('/');
  await expect(page.getByText('Nothing needs attention.')).toBeVisible();

  await changeRole(patchbay.dataDirectory, 'tester');
  await page.goto(execution);
  await expect(page.getByText('Only admins see its input')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Run again' })).toBeHidden();
  await page.goto('/contacts');
  await expect(page).toHaveURL('/');
});

test('the preview follows the headers as they are typed, and a move counts what it drops', async ({
  page,
  desk,
  api,
}) => {
  const { id: toolId, path } = await desk.add({
    authSubject: 'contact',
    rawMcpHeader: { authorization: 'Bearer shared' },
  });
  await api.create('/contacts', { name: 'Customer B', sourceId: 'b' });
  await api.post('/setup-contact-credentials', {
    sourceId: 'a',
    name: 'Customer A',
    mcpCredentials: [{ toolId, headers }],
  });
  await page.goto(`${path}?tab=settings`);
  const preview = page.getByRole('region', { name: 'What a call would send' });
  await expect(preview).toContainText('Only contacts use this tool');
  await chooseContact(page, 'Preview as', 'Customer B');
  await expect(preview).toContainText('it is asked to connect');

  const sent: string[] = [];
  page.on('request', (request) => sent.push(request.postData() ?? ''));
  await button(page, 'Add header').click();
  await page.keyboard.type('X-User');
  await field(page, 'Value of header 2').pressSequentially('typed-secret:');
  await button(page, 'Insert a variable in header 2').click();
  await expect(page.getByRole('menuitem')).toHaveCount(8);
  await page.getByRole('menuitem', { name: 'source_id' }).click();
  await expect(field(page, 'Value of header 2')).toBeFocused();
  await page.keyboard.type('!');
  await expect(field(page, 'Value of header 2')).toHaveValue('typed-secret:{{source_id}}!');
  await expect(preview).toContainText('would go out like this');
  await button(page, 'Add header').click();
  await page.keyboard.type('X-Agent');
  await field(page, 'Value of header 3').pressSequentially('{{agent_slug}}');
  await chooseContact(page, 'Preview as', 'Customer A');
  await expect(preview.getByRole('listitem')).toHaveText([
    /^X-Conversation-Id.*Sent$/,
    /^authorization.*tool's headers.*Overridden$/,
    /^X-User: ••••a•••• .*Sent$/,
    /^X-Agent.*{{agent_slug}} has no value Left out$/,
    /^Authorization.*contact's credential Sent$/,
  ]);
  expect(sent.join()).not.toContain('typed-secret');
  await expectAccessible(page);

  await field(page, 'Server URL').fill(desk.url.replace('http:', 'https:'));
  await expect(page.getByText('1 contact’s credential will be deleted')).toBeVisible();
  await button(page, 'Delete tool').click();
  await expect(page.getByRole('alertdialog')).toContainText('1 contact’s credential is deleted with it');
});
