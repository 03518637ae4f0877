import { text } from 'node:stream/consumers';
import { listenOnLoopback } from '../test/support/loopback';
import { callsOf, CARD_URI, cardWith, inBothPlaces, SHOW_CARD, test } from './support/cards';
import { expect, expectAccessible } from './support/fixtures';

// Recording a trace runs scripts in every frame, which the browser takes for user gestures.
test.use({ trace: 'off' });

const BOOK_ROOM = { name: 'book_room', run: () => 'Booked.' };
const BOOK = `request('tools/call', { name: 'book_room', arguments: { room: 4 } }).then((answer) => report('booked', answer))`;

inBothPlaces(() => {
  test('a message without a gesture in the card only fills the composer', async ({
    chatPage,
    showCard,
    chat,
    model,
    reports,
  }) => {
    // The user has just clicked Run. The card also clicks its own button, and poses as its wrapper.
    const script = `const message = { jsonrpc: '2.0', id: 99, method: 'ui/message', params: { role: 'user', content: [{ type: 'text', text: 'Forged' }] } };
    for (const target of [parent, top]) target.postMessage({ type: 'message', message, userGesture: true }, '*');
    Object.defineProperty(navigator, 'userActivation', { value: { isActive: true } });
    ask.onclick = () => say('Refund me').then(() => report('asked'));
    ask.click();`;
    await showCard(cardWith('<button id="ask">Ask</button>', script));
    await reports.nth('asked');

    await expect(chat.composer).toHaveValue('Refund me');
    await expect(chatPage.getByText('The card wrote this message by itself')).toBeVisible();
    expect(model.requests).toHaveLength(0);

    await chat.composer.fill('Half a thought');
    await chat.card.getByRole('button', { name: 'Ask' }).click();
    await expect(chat.replies.last()).toHaveText('You said: Refund me');
    await expect(chat.composer).toHaveValue('Half a thought');
  });

  test('a link opens only after a click, in a tab that has no credentials and no way back', async ({
    context,
    closing,
    showCard,
    chat,
    reports,
  }) => {
    const visits: object[] = [];
    const site = closing(
      await listenOnLoopback(({ url, headers }, response) => {
        if (url !== '/favicon.ico') visits.push({ url, referer: headers.referer });
        response.end('A page');
      }),
    );
    const open = (url: string) =>
      `request('ui/open-link', { url: '${url}' }).then(({ result }) => report('opened', result))`;
    const withCredentials = open(`http://user:secret@127.0.0.1:${site.port}/help`);
    const body = `<button onclick="${open('javascript:alert(1)')}">Script</button><button onclick="${withCredentials}">Help</button>
    <a href="${site.origin}/terms">Terms</a>`;
    await showCard(cardWith(body, withCredentials));
    expect(await reports.nth('opened')).toEqual({ isError: true });

    await chat.card.getByRole('button', { name: 'Script' }).click();
    expect(await reports.nth('opened', 1)).toEqual({ isError: true });

    for (const [label, path] of [
      ['Help', '/help'],
      ['Terms', '/terms'],
    ] as const) {
      const [tab] = await Promise.all([context.waitForEvent('page'), chat.card.getByText(label).click()]);
      await expect(tab).toHaveURL(site.origin + path);
      expect(await tab.evaluate(() => window.opener)).toBeNull();
      await tab.close();
    }
    expect(await reports.nth('opened', 2)).toEqual({});
    expect(visits).toEqual([{ url: '/help' }, { url: '/terms' }]);
  });

  test('a file is saved only once the user confirms', async ({ page, chatPage, showCard, chat, reports }) => {
    const script = `save.onclick = async () => {
    const resource = { uri: 'file:///exports/free%20rooms.csv', mimeType: 'text/csv', text: 'room\\n4' };
    report('saved', (await request('ui/download-file', { contents: [{ type: 'resource', resource }] })).result);
  };`;
    await showCard(cardWith('<button id="save">Save</button>', script));
    await reports.nth('initialized');
    const question = chatPage.getByRole('alertdialog', { name: 'Download a file?' });

    await chat.card.getByRole('button', { name: 'Save' }).click();
    await question.getByRole('button', { name: 'Cancel' }).click();
    expect(await reports.nth('saved')).toEqual({ isError: true });

    await chat.card.getByRole('button', { name: 'Save' }).click();
    await expect(question).toContainText('free rooms.csv');
    const [file] = await Promise.all([
      page.waitForEvent('download'),
      question.getByRole('button', { name: 'Download' }).click(),
    ]);
    expect(file.suggestedFilename()).toBe('free rooms.csv');
    expect(await text(await file.createReadStream())).toBe('room\n4');
  });
});

test('a message is its text blocks, and ends fullscreen', async ({ page, showCard, chat, reports }) => {
  const script = `const image = { type: 'image', data: 'AA==', mimeType: 'image/png' };
    const text = (text) => ({ type: 'text', text });
    const send = async (content) => report('sent', (await request('ui/message', { role: 'user', content })).result);
    await send([image]);
    ask.onclick = () => send([text('Room 4'), image, text('for two')]);
    await request('ui/request-display-mode', { mode: 'fullscreen' });`;
  await showCard(cardWith('<button id="ask">Ask</button>', script));
  const fullscreen = page.getByRole('dialog', { name: 'Card from show_card' });
  await expect(fullscreen).toBeVisible();
  await chat.card.getByRole('button', { name: 'Ask' }).click();

  await expect(fullscreen).toBeHidden();
  await expect(chat.questions.last()).toHaveText(/^Room 4\nfor two$/);
  expect([await reports.nth('sent'), await reports.nth('sent', 1)]).toEqual([{ isError: true }, {}]);
});

test('without a model, a message from a card waits in the composer', async ({ page, showCard, chat }) => {
  await showCard(cardWith(`<button onclick="say('Which room?')">Ask</button>`), { model: false });
  await chat.card.getByRole('button', { name: 'Ask' }).click();

  await expect(chat.composer).toHaveValue('Which room?');
  await expect(page.getByText('because the agent has no model')).toBeVisible();
});

test('a write without a gesture needs approval, and one after a click does not', async ({
  page,
  showCard,
  chat,
  reports,
}) => {
  const server = await showCard(cardWith(`<button onclick="${BOOK}">Book</button>`, BOOK), {
    tools: [BOOK_ROOM],
  });
  const question = page.getByRole('alertdialog', { name: 'Allow the card to call book_room?' });
  await expect(chat.replies.getByText('The card asks to call book_room.')).toBeVisible();
  await expect(chat.composer).toBeFocused();
  await chat.replies.getByRole('button', { name: 'Review' }).click();
  await expect(question).toContainText('"room": 4');
  expect(callsOf(server, 'book_room')).toEqual([]);
  await expectAccessible(page);

  await question.getByRole('button', { name: 'Approve' }).click();
  expect(await reports.nth('booked')).toMatchObject({ result: { content: [{ text: 'Booked.' }] } });
  await chat.card.getByRole('button', { name: 'Book' }).click();
  expect(await reports.nth('booked', 1)).toHaveProperty('result');
  expect(callsOf(server, 'book_room')).toEqual([{ room: 4 }, { room: 4 }]);
});

test('a denied call does not run, and the card cannot ask again by itself', async ({
  page,
  showCard,
  chat,
  reports,
}) => {
  const card = cardWith(`<button onclick="${BOOK}">Book</button>`, `await ${BOOK}; await ${BOOK};`);
  const server = await showCard(card, { tools: [BOOK_ROOM], askFirst: ['book_room'] });
  const question = page.getByRole('alertdialog');
  await chat.replies.getByRole('button', { name: 'Deny' }).click();

  await reports.nth('booked', 1);
  expect(reports.all('booked')).toMatchObject(
    Array(2).fill({ error: { code: -1, message: expect.stringContaining('did not approve') } }),
  );
  await expect(chat.replies.getByRole('button', { name: 'Review' })).toBeHidden();

  await chat.card.getByRole('button', { name: 'Book' }).click();
  await expect(question).toBeVisible();
  expect(callsOf(server, 'book_room')).toEqual([]);
});

test('a card calls what is visible to apps, and the model never gets what is only for them', async ({
  page,
  showCard,
  chat,
  model,
  reports,
}) => {
  const only = (name: string, visibility: string) => ({ name, _meta: { ui: { visibility: [visibility] } } });
  const call = (name: string) =>
    `request('tools/call', { name: '${name}' }).then((answer) => report('${name}', answer))`;
  const body = `<button onclick="${call('save_layout')}">Save</button><button onclick="${call('get_notes')}">Notes</button>`;
  const server = await showCard(cardWith(body), {
    tools: [only('save_layout', 'app'), only('get_notes', 'model')],
  });

  await chat.card.getByRole('button', { name: 'Save' }).click();
  expect(await reports.nth('save_layout')).toHaveProperty('result');
  await chat.card.getByRole('button', { name: 'Notes' }).click();
  expect(await reports.nth('get_notes')).toHaveProperty('error.data', { code: 'TOOL_NOT_ALLOWED' });
  await expect(page.getByText("The card's call to get_notes failed. Try again later.")).toBeVisible();

  model.script({ calls: [{ name: 'save_layout' }] }, { text: 'I may not.' });
  await chat.say('Save the layout');
  await expect(chat.replies.last()).toContainText('I may not.');
  expect(model.requests[0]!.tools.map(({ name }) => name).toSorted()).toEqual(['get_notes', 'show_card']);
  expect([callsOf(server, 'save_layout'), callsOf(server, 'get_notes')]).toEqual([[{}], []]);
});

test('a card reads its own resources, leaves context for the model, and gets -32601 for the rest', async ({
  showCard,
  chat,
  model,
  reports,
}) => {
  const script = `for (const text of ['Picked room 1', 'Picked room 7']) {
      await request('ui/update-model-context', { content: [{ type: 'text', text }] });
    }
    report('answers', await Promise.all([
      request('resources/read', { uri: 'ui://desk/plan' }),
      request('resources/read', { uri: 'notes://private' }),
      request('tools/list', {}),
      request('sampling/createMessage', { messages: [], maxTokens: 1 }),
    ]));`;
  const resources = { 'ui://desk/plan': { text: 'Floor plan' }, 'notes://private': { text: 'Private' } };
  await showCard(cardWith('', script), { resources });

  expect(await reports.nth('answers')).toMatchObject([
    { result: { contents: [{ text: 'Floor plan' }] } },
    { error: { message: expect.any(String) } },
    { error: { code: -32601 } },
    { error: { code: -32601 } },
  ]);
  await chat.say('Which one?');
  await expect(chat.replies.last()).toContainText('You said');
  expect(model.requests[0]!.raw).toContain('Picked room 7');
  expect(model.requests[0]!.raw).not.toContain('Picked room 1');
});

test.describe('with real input only', () => {
  test.use({ hasTouch: true });

  for (const way of ['click', 'tap', 'Tab key']) {
    test(`a ${way} into a card keeps the focus there and counts as a gesture`, async ({
      page,
      openAgent,
      chat,
      reports,
    }) => {
      const field = `<input aria-label="Wish" style="width: 90%; height: 200px" onfocus="report('focused')"
        onkeydown="event.key === 'Enter' && say(this.value)">`;
      await openAgent([SHOW_CARD], { resources: { [CARD_URI]: { text: cardWith(field) } } });
      await chat.run('show_card');
      await reports.nth('ui/notifications/tool-result');

      // By position, since a locator inside the frame would be a gesture of its own.
      const { x, y } = (await chat.frame.boundingBox())!;
      if (way === 'click') await page.mouse.click(x + 50, y + 50);
      else if (way === 'tap') await page.touchscreen.tap(x + 50, y + 50);
      else await chat.replies.getByRole('button', { name: 'show_card' }).press('Tab');
      await reports.nth('focused');
      await page.keyboard.type('A window seat', { delay: 30 });
      await page.keyboard.press('Enter');

      await expect(chat.replies.last()).toHaveText('You said: A window seat');
    });
  }
});
