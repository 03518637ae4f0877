import type { Page } from '@playwright/test';
import { CARD, RESULT, soundTool, startPatient } from '../test/doctor/patients';
import { startOAuthServer } from '../test/support/oauth-server';
import { expect, expectAccessible, test } from './support/fixtures';

const KEY = 'sk_4f9a8b7c6d5e4f3a2b1c';

const finding = (page: Page, name: string) => page.getByRole('article', { name, exact: true });

test('a URL is examined, with findings, fixes and passed checks, and server text stays text', async ({
  page,
  closing,
}) => {
  const markup = '<img src=x onerror=alert(1)>';
  const patient = closing(await startPatient([soundTool({ description: `<!-- ${markup} -->` })]));
  await page.goto('/doctor');
  await expect(page.getByText('No server examined yet')).toBeVisible();
  await expectAccessible(page);

  await page.getByLabel('Server URL').fill('not a url');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Server URL')).toHaveAccessibleDescription(/That is not a URL/);
  await page.getByLabel('Server URL').fill(patient.url);
  await page.keyboard.press('Enter');
  await expect(page.getByText('No failures, 2 warnings.')).toBeVisible();
  await expect(finding(page, 'Hidden instructions')).toContainText(markup);
  await expect(finding(page, 'Hidden instructions')).toContainText('leave this server tool switched off');
  await expect(page.getByRole('listitem').filter({ hasText: 'Transport' })).toContainText(
    'PassedTransportStreamable HTTP',
  );
  await expectAccessible(page);

  patient.tools[0] = soundTool();
  await page.getByRole('button', { name: 'Examine again' }).click();
  await expect(page.getByText('No failures, 1 warning.')).toBeVisible();
  expect(patient.received('tools/call')).toEqual([]);
});

test('a link examines a stored tool, whose blocked origin is allowed and whose result is checked on request', async ({
  page,
  api,
  closing,
}) => {
  const patient = closing(
    await startPatient([soundTool({ run: () => ({ ...RESULT, structuredContent: undefined }) })]),
  );
  patient.resources[CARD] = { text: '<script src="https://cdn.example/app.js"></script>' };
  const { id } = await api.create('/tools', { displayName: 'Orders', mcpUrl: patient.url });
  await page.goto(`/doctor?toolId=${id}&call=get_order`);
  await expect(finding(page, 'External URLs')).toContainText('Failure');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Allow https://cdn.example' }).click();
  await expect(page.getByText('No failures, 1 warning.')).toBeVisible();
  expect(patient.received('tools/call')).toEqual([]);

  await page.getByRole('textbox', { name: /order.id/i }).fill('A-1');
  await page.getByRole('button', { name: 'Call and examine' }).click();
  await expect(finding(page, 'Structured content')).toBeVisible();
  await page.getByRole('button', { name: 'Examine again' }).click();
  await expect(finding(page, 'Structured content')).toBeHidden();
  expect((await api.get(`/executions?toolId=${id}`)).body.results).toMatchObject([
    { input: { order_id: 'A-1' } },
  ]);
});

test("a tool's tab shows each step of OAuth discovery", async ({ page, api, closing }) => {
  const server = closing(await startOAuthServer());
  server.authority.settings.metadata = { code_challenge_methods_supported: ['plain'] };
  const { id } = await api.create('/tools', { displayName: 'Orders', mcpUrl: server.url });
  await page.goto(`/tools/${id}`);
  await page.getByRole('tab', { name: 'Doctor' }).click();
  await expect(finding(page, 'PKCE')).toContainText('List S256', { ignoreCase: true });
  await expect(page.getByRole('list', { name: 'Discovery requests' }).getByRole('listitem')).toContainText([
    /401.*WWW-Authenticate/,
    /200.*authorization_servers/s,
    /200.*"plain"/s,
  ]);
  await expectAccessible(page);
});

test('a failed validation leads to the doctor with what was typed, and no secret enters a URL', async ({
  page,
  closing,
}) => {
  const patient = closing(await startPatient());
  patient.faults.intercept = ({ path, headers }, response) =>
    (path === '/' || headers.authorization !== `Bearer ${KEY}`) && response.writeHead(404).end();
  const urls: string[] = [];
  page.on('request', (request) => urls.push(request.url()));
  await page.goto('/tools/new');
  await page.getByRole('radio', { name: 'Bearer token' }).click();
  await page.getByLabel('Token', { exact: true }).fill(KEY);
  await page.getByLabel('Server URL').fill(patient.origin);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Ask the doctor' }).click();
  await expect(finding(page, 'Transport')).toContainText(`there is one at ${patient.url}`);
  await expectAccessible(page);

  await page.keyboard.press('Escape');
  await expect(page.getByLabel('Token', { exact: true })).toHaveValue(KEY);
  expect([...urls, page.url()].join()).not.toContain(KEY);
});

test('so does a failed save, with the stored secret', async ({ page, api, closing }) => {
  const patient = closing(await startPatient());
  const { id } = await api.create('/tools', {
    displayName: 'Orders',
    mcpUrl: patient.url,
    rawMcpHeader: { 'X-Key': KEY },
  });
  patient.faults.intercept = ({ headers }, response) =>
    headers['x-key'] !== KEY && response.writeHead(404).end();
  await page.goto(`/tools/${id}?tab=settings`);
  await page.getByLabel('Server URL').fill(`${patient.url}?transport=sse`);
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Ask the doctor' }).click();
  await expect(finding(page, 'Transport')).toContainText('the server speaks Streamable HTTP there');
});
