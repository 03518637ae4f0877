import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { RestClient } from '../test/support/rest-client';
import { widgetClient } from '../test/support/widget';
import { ADMIN, expect } from './support/fixtures';
import { blockingTest as test, expectAccessibleWidget } from './support/widget';

/** examples/shop, started as its README says. */
async function startShop(environment: Record<string, string>) {
  const child = spawn(process.execPath, ['examples/shop/server.mjs'], {
    env: { PORT: '0', ...environment } as any,
  });
  const [line] = await once(child.stdout, 'data');
  return { origin: /http:\S+/.exec(String(line))![0], close: () => child.kill() };
}

async function addOrderAgent(api: RestClient, baseUrl: string) {
  await api.create('/models', {
    name: 'Stand-in',
    provider: 'openai_compatible',
    model: 'stand-in',
    baseUrl,
    contextWindow: 32_000,
  });
  const { toolId, agentId } = await api.create('/tools/example', { mode: 'oauth' });
  await api.patch(`/tools/${toolId}`, { mcpAllowedTools: ['get_order_status', 'cancel_order'] });
  return agentId;
}

const callOf = (name: string) => ({
  calls: [{ name: `my_orders__${name}`, arguments: { order_id: 'A-1002' } }],
});

for (const [size, screen] of Object.entries({
  'at desktop size': { viewport: { width: 1280, height: 800 } },
  'at 390 px': { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true },
})) {
  test.describe(size, () => {
    test.use(screen);

    test('a customer asks about an order, connects, approves a cancellation and works with the card', async ({
      page,
      context,
      api,
      patchbay,
      model,
      widget,
      closing,
    }) => {
      const inbox = await api.create('/inboxes', {
        name: 'Shop help',
        agentId: await addOrderAgent(api, model.url),
        greeting: 'Hello! Ask me about your orders.',
      });
      const shop = closing(
        await startShop({
          PATCHBAY_URL: patchbay.url,
          PATCHBAY_API_KEY: ADMIN.apiKey,
          PATCHBAY_INBOX_ID: inbox.id,
        }),
      );
      await api.patch(`/inboxes/${inbox.id}`, { allowedOrigins: [shop.origin] });
      const urls: string[] = [];
      context.on('request', (request) => urls.push(request.url()));
      const { frame, card, replies } = widget;
      const close = () => frame.getByRole('button', { name: 'Close chat' }).click();

      await page.goto(shop.origin);
      await widget.launcher.click();
      await expect(frame.getByText('Sign in to chat')).toBeVisible();
      // A frame of another site, in which this browser really refuses cookies and storage.
      expect([new URL(shop.origin).hostname, new URL(patchbay.url).hostname]).toEqual([
        '127.0.0.1',
        'localhost',
      ]);
      const kept = await frame.locator('html').evaluate(async () => {
        document.cookie = 'probe=1; SameSite=None; Secure';
        return [document.cookie, await document.hasStorageAccess()];
      });
      expect(kept).toEqual(['', false]);
      await close();

      await page.getByRole('button', { name: 'Sign in as Customer A' }).click();
      await expect(page.getByRole('button', { name: 'Sign out' })).toBeVisible();
      await widget.open();
      await expect(frame.getByText('Hello! Ask me about your orders.')).toBeVisible();

      model.script({ calls: [{ name: 'my_orders__connect' }] }, callOf('get_order_status'), {
        text: 'It has been placed.',
      });
      await widget.say('Where is order A-1002?');
      await expect(frame.getByRole('button', { name: 'Not now' })).toBeVisible();
      await expectAccessibleWidget(page);
      const opening = context.waitForEvent('page');
      await frame.getByRole('button', { name: 'Connect My orders' }).click();
      const popup = await opening;
      await popup.getByRole('button', { name: 'Allow' }).click();
      await expect(replies).toContainText('It has been placed.');
      await expect.poll(() => popup.isClosed()).toBe(true);
      await expect(card.locator('#status')).toHaveText(/placed/i);

      model.script(callOf('cancel_order'), { text: 'It is cancelled.' });
      await widget.say('Please cancel it.');
      await expect(frame.getByRole('button', { name: 'Approve' })).toBeVisible();
      await page.reload();
      // On a phone the panel does not open by itself over the page.
      if ('isMobile' in screen) await widget.open();
      await expect(replies.last()).toContainText('A-1002');
      const cancellations = async () =>
        (await api.get('/executions')).body.results.filter(
          (row: any) => row.serverToolName === 'cancel_order',
        );
      expect(await cancellations()).toEqual([]);
      await frame.getByRole('button', { name: 'Approve' }).click();
      await expect(replies.last()).toContainText('It is cancelled.');
      expect(await cancellations()).toMatchObject([{ status: 'ok' }]);

      const first = replies.first().frameLocator('iframe').frameLocator('iframe');
      await replies.first().scrollIntoViewIfNeeded();
      await expect(first.locator('#status')).toHaveText(/placed/i);
      await first.getByRole('button', { name: 'Refresh' }).click();
      await expect(first.locator('#status')).toHaveText(/cancelled/i);
      model.script({ text: 'The money is on its way back.' });
      await first.getByRole('button', { name: 'Ask about this order' }).click();
      await expect(widget.questions.last()).toContainText('A-1002');
      await expect(replies.last()).toHaveText('The money is on its way back.');
      await expectAccessibleWidget(page);

      await expect(page).toHaveURL(`${shop.origin}/`);
      expect(urls.filter((url) => url.includes('eyJ') && !url.includes('/example/'))).toEqual([]);
      expect(await context.cookies(patchbay.url)).toEqual([]);
      expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain('eyJ');

      const { widgetToken } = await page.evaluate(async () =>
        (await fetch('/chat-token', { method: 'POST' })).json(),
      );
      await close();
      await page.getByRole('button', { name: 'Sign out' }).click();
      await page.getByRole('button', { name: 'Sign in as Customer B' }).click();
      await expect(page.getByRole('button', { name: 'Sign out' })).toBeVisible();
      expect((await widgetClient(patchbay.url, widgetToken).get('/conversations')).status).toBe(401);
      await widget.open();
      await frame.getByRole('button', { name: 'Conversations' }).click();
      await expect(frame.getByText('Your conversations will be listed here.')).toBeVisible();
    });
  });
}
