import type { Page } from '@playwright/test';
import type { RestClient } from '../test/support/rest-client';
import { CARD_URI, cardWith, SHOW_CARD } from './support/cards';
import { gate, test } from './support/chat';
import { expect } from './support/fixtures';

/** Holds a conversation as the signed-in owner, and answers its address. */
async function converse(page: Page, api: RestClient, turns: number, scriptModel: (turn: number) => void) {
  const asOwner = (name: string, json: object) =>
    page.request.post(`/api/rpc/conversations/${name}`, {
      data: { json },
      headers: { 'x-csrf-token': 'orpc' },
    });
  const [agent] = (await api.get('/agents')).body.results;
  const { id } = (await (await asOwner('create', { agentId: agent.id })).json()).json;
  for (let turn = 1; turn <= turns; turn++) {
    scriptModel(turn);
    await asOwner('send', { id, content: `Question ${turn}` });
  }
  return `/playground?agent=${agent.id}&conversation=${id}`;
}

test('500 messages with 50 cards are all there, but only those near the viewport do any work', async ({
  page,
  api,
  openAgent,
  chat,
  model,
}) => {
  await openAgent([SHOW_CARD], {
    resources: { [CARD_URI]: { text: cardWith('<input aria-label="Note">') } },
  });
  const href = await converse(page, api, 250, (turn) => {
    if (turn % 5 === 0) model.script({ calls: [{ name: 'show_card' }] });
    model.script({ text: [`**Answer ${turn}.**`] });
  });

  const loading = page.waitForResponse('**/conversations/get');
  await page.goto(href);
  expect(await (await loading).text()).not.toContain('jsonrpc');
  const formatted = (turn: number) => chat.transcript.getByText(`Answer ${turn}.`, { exact: true });
  const noteIn = (turn: number) =>
    chat.replies
      .nth(turn - 1)
      .frameLocator('iframe')
      .frameLocator('iframe')
      .getByLabel('Note');
  await expect(formatted(250)).toBeInViewport();
  await expect(chat.replies).toHaveCount(250);
  await noteIn(250).fill('blue');
  expect(await chat.transcript.locator('iframe').count()).toBeLessThan(5);
  await expect(chat.replies.nth(99)).toContainText('**Answer 100.**');

  await test.step('find-in-page reaches a reply that was never in view', async () => {
    expect(await page.evaluate(() => (window as any).find('Answer 100.', true, false, true))).toBe(true);
    // Unlike the browser's own search, this one scrolls only the page.
    await page.evaluate(() => getSelection()!.anchorNode!.parentElement!.scrollIntoView({ block: 'center' }));
    await expect(noteIn(100)).toBeVisible();
    await expect(formatted(100)).toBeInViewport();
  });

  await test.step('the keyboard reaches the start, and a trace loads when it is unfolded', async () => {
    await chat.replies.nth(99).getByRole('button', { name: 'show_card' }).focus();
    await page.keyboard.press('Home');
    await expect(formatted(1)).toBeInViewport();
    await expect(noteIn(5)).toBeVisible();
    expect(await chat.transcript.locator('iframe').count()).toBeLessThan(20);
    await chat.replies.nth(4).getByRole('button', { name: 'show_card' }).press('Enter');
    await page.getByRole('radio', { name: 'Wire messages' }).click();
    await expect(chat.replies.nth(4)).toContainText('tools/call');
  });

  await test.step('a new reply streams at the end, and the card there has kept its state', async () => {
    const rest = gate();
    model.script({ text: ['One, ', rest.opened, 'two.'] });
    await chat.say('Count');
    await expect(chat.transcript.getByText('One,')).toBeInViewport();
    rest.open();
    await expect(chat.transcript.getByText('One, two.')).toBeInViewport();
    await expect(noteIn(250)).toHaveValue('blue');
  });
});

for (const anchoring of ['auto', 'none']) {
  test(`what is being read stays still while the replies above are formatted, with overflow-anchor ${anchoring}`, async ({
    page,
    api,
    openAgent,
    chat,
    model,
  }) => {
    await openAgent([]);
    const href = await converse(page, api, 40, () =>
      model.script({ text: ['| Item |\n|---|\n| Lamp |\n| Bulb |'] }),
    );
    const loading = gate();
    await page.route('**/conversations/get', (route) => loading.opened.then(() => route.continue()));
    await page.goto(href);
    await page.addStyleTag({ content: `* { overflow-anchor: ${anchoring} }` });
    loading.open();
    await expect(chat.replies.last().getByRole('table')).toBeInViewport();
    await expect(chat.replies.nth(33).getByRole('table')).toBeVisible();

    const question = chat.questions.nth(15);
    const top = await question.evaluate((element) => {
      element.scrollIntoView();
      return element.getBoundingClientRect().top;
    });
    await expect(chat.replies.nth(11).getByRole('table')).toBeVisible();
    await expect.poll(async () => Math.abs((await question.boundingBox())!.y - top)).toBeLessThan(3);
  });
}

test('the pickers list more than a page of agents and models', async ({ page, api, addModel }) => {
  for (let count = 1; count <= 101; count++) {
    await addModel();
    await api.create('/agents', { name: `Agent ${count}`, slug: `agent-${count}`, tools: [] });
  }
  const optionsOf = (name: string) => page.getByRole('combobox', { name }).getByRole('option');
  await page.goto('/playground');
  await expect(optionsOf('Agent')).toHaveCount(101);
  await expect(optionsOf('Model')).toHaveCount(101);
  await page.goto('/chat');
  await expect(optionsOf('Agent')).toHaveCount(101);
});
