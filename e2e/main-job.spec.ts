import type { Locator, Page } from '@playwright/test';
import { startModelStandIn } from '../test/support/model-stand-in';
import { playgroundOf } from './support/chat';
import { ADMIN, expect, visitorTest as test } from './support/fixtures';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const goTo = (page: Page, name: string) =>
  page.getByRole('navigation').getByRole('link', { name, exact: true }).click();

/** Presses Tab until the target has the focus, and then Enter. */
async function pressByKeyboard(page: Page, target: Locator) {
  await tabTo(page, target);
  await page.keyboard.press('Enter');
}

async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeVisible();
  for (let presses = 0; !(await target.evaluate((element) => element.matches(':focus-visible'))); presses++) {
    expect(presses, `Tab reaches ${target.toString()}`).toBeLessThan(80);
    await page.keyboard.press('Tab');
  }
}

async function typeByKeyboard(page: Page, target: Locator, text: string) {
  await tabTo(page, target);
  await page.keyboard.insertText(text);
}

async function goByPalette(page: Page, command: string) {
  await page.keyboard.press('ControlOrMeta+k');
  await typeByKeyboard(page, page.getByRole('dialog').getByRole('combobox'), command);
  await expect(page.getByRole('option', { selected: true })).toHaveText(command);
  await page.keyboard.press('Enter');
}

async function fillSetup(page: Page, setupUrl: string) {
  await page.goto(setupUrl);
  await page.getByLabel('Your name').fill('Admin');
  await page.getByLabel('Email').fill(ADMIN.email);
  await page.getByLabel('Password', { exact: true }).fill(ADMIN.password);
  await page.getByLabel('Organization').fill('Shop');
}

async function setUpAndAddExample(page: Page, setupUrl: string) {
  await fillSetup(page, setupUrl);
  await button(page, 'Create account').click();
  await button(page, 'Add the order example').click();
  await expect(page).toHaveURL(/\/playground\?agent=/);
}

test.describe('with a model on this machine', () => {
  test.use({ environment: { PATCHBAY_INTERNAL_CIDRS: '127.0.0.1' } });

  test('a newcomer sets up, adds the example, asks about an order, uses the card and finds the calls', async ({
    page,
    patchbay,
    closing,
  }) => {
    const model = closing(await startModelStandIn());
    const chat = playgroundOf(page);
    await setUpAndAddExample(page, patchbay.setupUrl!);

    await goTo(page, 'Tools');
    await page.getByRole('link', { name: 'Orders (example)' }).click();
    await expect(page.getByRole('checkbox', { name: 'get_order_status' })).toBeChecked();
    await expect(
      page.getByRole('region', { name: 'Destructive' }).getByRole('checkbox', { name: 'cancel_order' }),
    ).not.toBeChecked();

    await goTo(page, 'Models');
    await button(page, 'Add model').first().click();
    await page.getByRole('radio', { name: 'OpenAI-compatible' }).click();
    await page.getByLabel('Model ID').fill('stand-in');
    await page.getByLabel('Base URL').fill(model.url);
    await page.keyboard.press('Enter');
    await button(page, 'Use it and open the playground').click();

    await expect(chat.composer).toBeFocused();
    await chat.say('Where is my order A-1001?');
    await expect(chat.replies.first()).toContainText('Here is what I found');
    await expect(chat.card.getByRole('heading')).toHaveText('Order A-1001');
    expect(model.requests[0]!.tools.map(({ name }) => name)).toEqual(['orders__get_order_status']);

    await chat.card.getByRole('button', { name: 'Refresh' }).click();
    await expect(chat.card.getByRole('status')).toContainText('Last checked');
    await chat.card.getByRole('button', { name: 'Ask about this order' }).click();
    await expect(chat.questions.nth(1)).toContainText('A-1001');
    await expect(chat.replies.nth(1)).toContainText('Here is what I found');

    await goTo(page, 'Executions');
    const calls = page.getByRole('row').filter({ hasText: 'get_order_status' });
    await expect(calls).toHaveText([/Agent/, /Card/, /Agent/]);
    await calls.nth(1).getByRole('link').click();
    await expect(page.getByRole('dialog')).toContainText('"order_id": "A-1001"');
  });

  test('the same is done by keyboard alone', async ({ page, patchbay, closing }) => {
    const model = closing(await startModelStandIn());
    const chat = playgroundOf(page);
    await page.goto(patchbay.setupUrl!);
    await typeByKeyboard(page, page.getByLabel('Your name'), 'Admin');
    await typeByKeyboard(page, page.getByLabel('Email'), ADMIN.email);
    await typeByKeyboard(page, page.getByLabel('Password', { exact: true }), ADMIN.password);
    await typeByKeyboard(page, page.getByLabel('Organization'), 'Shop');
    await page.keyboard.press('Enter');
    await pressByKeyboard(page, button(page, 'Add the order example'));
    await expect(chat.composer).toBeFocused();

    await goByPalette(page, 'Add a model');
    await tabTo(page, page.getByRole('dialog').getByRole('radio', { checked: true }));
    await page.keyboard.press('End');
    await expect(page.getByRole('radio', { name: 'OpenAI-compatible' })).toBeFocused();
    await page.keyboard.press('Space');
    await typeByKeyboard(page, page.getByLabel('Model ID'), 'stand-in');
    await typeByKeyboard(page, page.getByLabel('Base URL'), model.url);
    await page.keyboard.press('Enter');
    await pressByKeyboard(page, button(page, 'Use it and open the playground'));

    await typeByKeyboard(page, chat.composer, 'Where is my order A-1001?');
    await page.keyboard.press('Enter');
    await expect(chat.card.getByRole('heading')).toHaveText('Order A-1001');
    await pressByKeyboard(page, chat.card.getByRole('button', { name: 'Refresh' }));
    await expect(chat.card.getByRole('status')).toContainText('Last checked');

    await pressByKeyboard(page, page.getByRole('navigation').getByRole('link', { name: 'Executions' }));
    const call = page.getByRole('row').filter({ hasText: 'Card' }).getByRole('link');
    await pressByKeyboard(page, call);
    await expect(page.getByRole('dialog')).toContainText('A-1001');
    await page.keyboard.press('Escape');
    await expect(call).toBeFocused();
  });
});

test.describe('with no settings at all', () => {
  test.use({ environment: {} });

  test('a card is at most five clicks from the finished setup form', async ({ page, patchbay }) => {
    const chat = playgroundOf(page);
    let clicks = 0;
    await page.exposeFunction('countClick', () => clicks++);
    await page.addInitScript(`addEventListener('pointerdown', () => countClick(), true)`);
    await setUpAndAddExample(page, patchbay.setupUrl!);
    await page.getByRole('button', { name: /get_order_status/ }).click();
    await expect(page.getByRole('textbox', { name: 'order_id' })).toBeFocused();
    await page.keyboard.type('A-1001');
    await button(page, 'Run').click();
    await expect(chat.card.getByRole('heading')).toHaveText('Order A-1001');
    expect(clicks).toBeGreaterThan(0);
    expect(clicks).toBeLessThanOrEqual(5);
  });

  test('a newcomer gets the card with no model configured', async ({ page, patchbay }) => {
    const chat = playgroundOf(page);
    await setUpAndAddExample(page, patchbay.setupUrl!);

    await expect(chat.composer).toBeFocused();
    await page.keyboard.type('/get_order');
    await expect(page.getByRole('listbox').getByRole('option')).toHaveCount(1);
    await page.keyboard.press('Enter');
    await page.getByRole('textbox', { name: 'order_id' }).fill('A-1002');
    await page.keyboard.press('Enter');
    await expect(chat.card.getByRole('heading')).toHaveText('Order A-1002');

    await page.reload();
    await expect(chat.card.getByRole('heading')).toHaveText('Order A-1002');
    await goTo(page, 'Executions');
    await expect(page.getByRole('row').filter({ hasText: 'get_order_status' })).toHaveCount(1);
  });
});
