import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { decodeJwt } from 'jose';
import { gate } from './support/chat';
import { expect } from './support/fixtures';
import { expectAccessibleWidget, test, widgetOf } from './support/widget';

/** Calls the embed script's API, as the host page does. */
const call = (page: Page, method: string, ...given: unknown[]) =>
  page.evaluate(([name, rest]) => (window as any).Patchbay[name](...rest), [method, given] as const);

const complaint = (page: Page) =>
  page.waitForEvent('console', (line) => line.text().startsWith('Patchbay:')).then((line) => line.text());

test('the script is small, and a page view loads nothing else until someone reaches for the chat', async ({
  page,
  embed,
  widget,
  patchbay,
}) => {
  const asked: string[] = [];
  page.on(
    'request',
    (request) => request.url().startsWith(patchbay.url) && asked.push(new URL(request.url()).pathname),
  );
  const { inboxId } = await embed({ inbox: { primaryColor: '#ffe14d' } });
  await expect(widget.launcher).toHaveCSS('background-color', 'rgb(255, 225, 77)');
  await expect(widget.launcher).toHaveCSS('color', 'rgb(0, 0, 0)');
  expect(asked).toEqual(['/js/embed.min.js', `/widget/${inboxId}/launcher`]);

  const script = await fetch(`${patchbay.url}/js/embed.min.js`);
  expect((await script.arrayBuffer()).byteLength).toBeLessThan(10_000);
  const again = await fetch(script.url, { headers: { 'if-none-match': script.headers.get('etag')! } });
  expect(again.status).toBe(304);
});

test('a visitor keeps their history over a reload, until the site signs them out', async ({
  page,
  embed,
  widget,
}) => {
  await embed({
    sourceId: null,
    inbox: { greeting: 'Hello <b>there</b>' },
    data: { 'primary-color': 'gold' },
  });
  const { frame } = widget;
  await widget.open();
  await expect(frame.getByText('Hello <b>there</b>')).toBeVisible();
  await expect(frame.getByRole('banner')).toHaveCSS('background-color', 'rgb(255, 215, 0)');
  await frame
    .locator('input[type=file]')
    .setInputFiles({ name: 'receipt.txt', mimeType: 'text/plain', buffer: Buffer.from('Paid') });
  await widget.say('First');
  await expect(widget.questions).toContainText('receipt.txt');
  await expect(widget.replies).toContainText('You said');
  await frame.getByRole('button', { name: 'New conversation' }).click();
  await widget.say('Second');
  await expect(widget.replies).toHaveText('You said: Second');
  await frame.getByRole('button', { name: 'Conversations' }).click();
  await expect(frame.getByRole('listitem')).toHaveText([/Second/, /First/]);
  await expectAccessibleWidget(page);
  await frame.getByRole('button', { name: /^First/ }).click();
  await expect(widget.questions).toContainText('First');

  await page.reload();
  await expect(widget.questions).toContainText('First');
  const downloading = page.waitForEvent('download');
  await widget.questions.getByRole('button', { name: 'receipt.txt' }).click();
  expect(readFileSync(await (await downloading).path(), 'utf8')).toBe('Paid');

  await frame.getByRole('button', { name: 'Conversations' }).click();
  await frame.getByRole('button', { name: 'Delete “Second”' }).click();
  await page.keyboard.press('Escape');
  await expect(frame.getByRole('alertdialog')).toBeHidden();
  await frame.getByRole('button', { name: 'Delete “Second”' }).click();
  await frame.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(frame.getByRole('listitem')).toHaveText([/First/]);

  const otherTab = await page.context().newPage();
  await otherTab.goto(page.url());
  await widgetOf(otherTab).open();
  await expect(widgetOf(otherTab).questions).toContainText('First');
  await call(page, 'signOut');
  for (const { panel } of [widget, widgetOf(otherTab)]) await expect(panel.locator('iframe')).toHaveCount(0);
  expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
  await widget.open();
  await expect(frame.getByText('Hello <b>there</b>')).toBeVisible();
});

test('it works by keyboard, says when a reply came meanwhile, and covers a phone', async ({
  page,
  embed,
  widget,
  model,
}) => {
  await embed();
  await expect(widget.launcher).toHaveAccessibleName('Open chat');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(widget.composer).toBeFocused();
  await expect(widget.launcher).toHaveAttribute('aria-expanded', 'true');

  const { opened, open } = gate();
  model.script({ text: [opened, 'At last.'] });
  await page.keyboard.type('Hello');
  await page.keyboard.press('Enter');
  await expect(widget.frame.getByRole('button', { name: 'Stop' })).toBeVisible();
  await page.keyboard.type('A draft');
  await page.keyboard.press('Escape');
  await expect(widget.panel).toBeHidden();
  await expect(widget.launcher).toBeFocused();
  open();
  await expect(widget.launcher).toHaveAccessibleName('Open chat, new reply');
  await page.keyboard.press('Space');
  await expect(widget.composer).toBeFocused();
  await expect(widget.composer).toHaveValue('A draft');

  // A panel that comes back with the next page leaves the keyboard to that page.
  await page.getByRole('link', { name: 'Home' }).click();
  await expect(widget.replies).toHaveText('At last.');
  await expect(page.locator('body')).toBeFocused();

  await page.setViewportSize({ width: 390, height: 844 });
  await expect.poll(() => widget.panel.boundingBox()).toEqual({ x: 0, y: 0, width: 390, height: 844 });
  await expect(page.locator('html')).toHaveCSS('overflow', 'hidden');
  await widget.frame.getByRole('button', { name: 'Close chat' }).click();
  await expect(page.locator('html')).toHaveCSS('overflow', 'visible');
});

test('a token that has ended is renewed unnoticed, or else waited for, and nothing typed is lost', async ({
  page,
  api,
  embed,
  widget,
  patchbay,
}) => {
  const { inboxId, contactId } = await embed();
  const tokenFor = async (sourceId: string) =>
    (await api.create('/setup-contact-credentials', { sourceId, inboxId, mcpCredentials: [] })).widgetToken;
  const endTokens = () => api.post(`/contacts/${contactId}/sign-out`);
  await widget.open();

  await endTokens();
  const told = complaint(page);
  await widget.say('One');
  await expect(widget.frame.getByText('Your session has ended')).toBeVisible();
  expect(await told).toContain('give tokenUrl or getToken');
  await call(page, 'setToken', await tokenFor('customer-1'));
  await expect(widget.replies).toHaveText('You said: One');

  let renewals = 0;
  await page.exposeFunction('getToken', () => (renewals++, tokenFor('customer-1')));
  await page.evaluate(
    (options) => (window as any).Patchbay.init({ ...options, getToken: (window as any).getToken }),
    { webChatId: inboxId, baseUrl: `${patchbay.url}/`, primaryColor: '#123456' },
  );
  await expect(widget.replies).toHaveText('You said: One');
  await endTokens();
  await widget.say('Two');
  await expect(widget.replies).toHaveText(['You said: One', 'You said: Two']);
  expect(renewals).toBe(2);

  await widget.composer.fill('A private draft');
  await call(page, 'setToken', await tokenFor('customer-2'));
  await expect(widget.frame.getByText('Ask a question to get started.')).toBeVisible();
  await expect(widget.composer).toHaveValue('');
});

test('a contact id in place of a token is refused, also where visitors may chat', async ({
  page,
  embed,
  widget,
}) => {
  const { contactId } = await embed({ inbox: { allowsAnonymous: true } });
  await expect(widget.launcher).toBeVisible();
  await call(page, 'setToken', contactId);
  const told = complaint(page);
  await widget.launcher.click();
  await expect(widget.frame.getByText('Your session has ended')).toBeVisible();
  expect(await told).toContain('never a contact id');
  await expect(widget.composer).toBeHidden();
});

test('switching an inbox off closes an open chat with its next request', async ({
  page,
  api,
  embed,
  widget,
  model,
}) => {
  const { inboxId } = await embed({ sourceId: null });
  await widget.open();
  await api.patch(`/inboxes/${inboxId}`, { isActive: false });
  await widget.say('Hello');
  await expect(widget.frame.getByText('This chat is not available')).toBeVisible();
  expect(model.requests).toEqual([]);

  const told = complaint(page);
  await page.reload();
  expect(await told).toContain('switched off');
  await expect(widget.launcher).toBeHidden();
});

test('a site that is not listed gets no launcher, and cannot frame the page itself', async ({
  page,
  embed,
  widget,
  site,
  patchbay,
}) => {
  const { inboxId } = await embed();
  const unlisted = `http://other.localhost:${site.port}`;
  const told = complaint(page);
  await page.goto(unlisted);
  expect(await told).toContain(`${unlisted} may not embed this inbox`);
  await expect(widget.launcher).toBeHidden();

  for (const path of [inboxId, `${inboxId}/`, 'unknown']) {
    site.body = `<iframe src="${patchbay.url}/widget/${path}"></iframe>`;
    const blocked = page.waitForEvent('requestfailed');
    await page.goto(unlisted);
    expect((await blocked).failure()!.errorText).toBe('net::ERR_BLOCKED_BY_RESPONSE');
  }
});

test('the script and the page each hear only the other', async ({
  page,
  api,
  embed,
  widget,
  site,
  patchbay,
}) => {
  const { inboxId, token } = await embed();
  await widget.open();
  await widget.say('Mine');
  await expect(widget.replies).toHaveText('You said: Mine');
  const other = await api.create('/setup-contact-credentials', {
    sourceId: 'other',
    inboxId,
    mcpCredentials: [],
  });
  const state = {
    type: 'patchbay:state',
    token: other.widgetToken,
    memory: {},
    isOpen: true,
    theme: 'light',
  };

  // From a window of the site's own origin that is not the parent, and from one of Patchbay's that is not the frame.
  await page.evaluate(
    async ([message, pageUrl]) => {
      const [sibling, second] = [0, 1].map(() => document.body.appendChild(document.createElement('iframe')));
      const target = document
        .querySelector('patchbay-chat')!
        .shadowRoot!.querySelector('iframe')!.contentWindow;
      (sibling!.contentWindow as any).Function(
        'to',
        'message',
        "to.postMessage(message, '*')",
      )(target, message);
      second!.src = pageUrl;
      await new Promise((loaded) => second!.addEventListener('load', loaded));
    },
    [state, `${patchbay.url}/widget/${inboxId}`] as const,
  );
  await page
    .locator('body > iframe')
    .last()
    .contentFrame()
    .locator('html')
    .evaluate(() => parent.postMessage({ type: 'patchbay:close' }, '*'));
  await widget.say('Still mine');
  await expect(widget.replies).toHaveText(['You said: Mine', 'You said: Still mine']);
  expect((await api.get(`/conversations?contactId=${decodeJwt(token!).sub}`)).body.count).toBe(1);

  // In a window of its own there is no parent to hear.
  site.body = `<button onclick="window.open('${patchbay.url}/widget/${inboxId}')">Open</button>`;
  await page.goto(site.origin);
  const opening = page.waitForEvent('popup');
  await page.getByRole('button', { name: 'Open' }).click();
  const popup = await opening;
  await expect(popup.getByText('This chat opens on its site')).toBeVisible();
});
