import { readdirSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { test } from './support/chat';
import { fillOrganization, type Filled } from './support/filled';
import { expect, expectAccessible, visitorTest } from './support/fixtures';
import { expectAccessibleWidget, test as widgetTest } from './support/widget';

const FILES = readdirSync('app', { recursive: true, encoding: 'utf8' })
  .map((file) => `app/${file.replaceAll('\\', '/')}`)
  .filter((file) => file.endsWith('/page.tsx'));
const routeOf = (file: string) => file.replaceAll(/^app|\/\(\w+\)|\/page\.tsx$/g, '') || '/';
const routes = (isConsole: boolean) =>
  FILES.filter((file) => file.startsWith('app/(console)/') === isConsole).map(routeOf);

const TESTED_BELOW = ['/setup', '/widget/[inboxId]'];

/** Where a route shows its data. One that is not listed is opened as it is, so a new `[id]` fails until it is here. */
const addressesIn = (ids: Filled): Record<string, string> => ({
  '/tools/[id]': `/tools/${ids.tool}`,
  '/contacts/[id]': `/contacts/${ids.contact}`,
  '/inboxes/[id]': `/inboxes/${ids.inbox}`,
  '/playground': `/playground?agent=${ids.agent}&contact=${ids.contact}&conversation=${ids.conversation}`,
  '/invite': `/invite?token=${ids.invitationToken}`,
});

async function expectAccessibleAt(page: Page, address: string) {
  await test.step(address, async () => {
    const response = await page.goto(address);
    expect(response!.status()).not.toBe(404);
    // A page that sends us elsewhere would pass unseen.
    expect(new URL(page.url()).pathname).toBe(new URL(address, page.url()).pathname);
    await expect(page.locator('div.animate-pulse:visible')).toHaveCount(0);
    await expectAccessible(page);
  });
}

test('every page of the console is accessible, with data', async ({ page, api, model }) => {
  test.slow();
  const addresses = addressesIn(await fillOrganization(api, model.url));
  expect(routes(true)).toContain('/');
  for (const route of routes(true)) await expectAccessibleAt(page, addresses[route] ?? route);
});

test('every page outside the console is accessible', async ({ page, context, api, model }) => {
  const addresses = addressesIn(await fillOrganization(api, model.url));
  await context.clearCookies();
  for (const route of routes(false).filter((other) => !TESTED_BELOW.includes(other)))
    await expectAccessibleAt(page, addresses[route] ?? route);
});

widgetTest('the widget is accessible on a site', async ({ page, embed, widget }) => {
  await embed({ inbox: { greeting: 'Hello! Ask me about your orders.' } });
  await widget.open();
  await widget.say('Good morning');
  await expect(widget.replies).toHaveText('You said: Good morning');
  await expectAccessibleWidget(page);
});

visitorTest.describe('before anyone has an account', () => {
  visitorTest.use({ environment: {} });

  visitorTest('the setup page is accessible', ({ page, patchbay }) =>
    expectAccessibleAt(page, patchbay.setupUrl!),
  );
});
