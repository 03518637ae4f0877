import { callsOf, CARD_URI, cardWith, REPORT_SIZE, SHOW_CARD, test } from './support/cards';
import { gate } from './support/chat';
import { expect, expectAccessible } from './support/fixtures';

const INPUT = 'ui/notifications/tool-input';
const RESULT = 'ui/notifications/tool-result';
const CONTEXT = 'ui/notifications/host-context-changed';

test('a card that arrives as a blob is read as UTF-8, and can go without a border', async ({
  showCard,
  chat,
}) => {
  await showCard({
    blob: Buffer.from('<h1>Menü 🍜</h1>').toString('base64'),
    _meta: { ui: { prefersBorder: false } },
  });

  await expect(chat.card.getByRole('heading')).toHaveText('Menü 🍜');
  await expect(chat.frame).toHaveCSS('height', '220px');
  await expect(chat.frame.locator('../..')).toHaveCSS('border-top-width', '0px');
});

test('a card that shakes hands at once gets its answer, its call, theme changes and a teardown', async ({
  page,
  showCard,
  reports,
}) => {
  await showCard(cardWith('', `report('again', await initialize());`));

  expect(await reports.nth('initialized')).toMatchObject({
    hostInfo: { name: 'Patchbay' },
    hostCapabilities: { serverTools: {}, message: { text: {} }, openLinks: {} },
    hostContext: {
      theme: 'light',
      displayMode: 'inline',
      availableDisplayModes: ['inline', 'fullscreen'],
      locale: 'en',
      primaryColor: expect.stringMatching(/^#/),
    },
  });
  expect(await reports.nth('again')).toHaveProperty('result.hostInfo');
  expect(await reports.nth(RESULT)).toMatchObject({ structuredContent: { room: 4 } });
  expect(reports.names.filter((name) => name !== 'again')).toEqual(['initialized', INPUT, RESULT]);

  await page.emulateMedia({ colorScheme: 'dark' });
  const { theme, styles } = await reports.nth(CONTEXT);
  expect(theme).toBe('dark');
  expect(styles).not.toEqual(reports.all('initialized')[0].hostContext.styles);

  await page.getByRole('button', { name: 'New conversation' }).click();
  await reports.nth('ui/resource-teardown');
  await expect(page.locator('iframe')).toHaveCount(0);
});

test('a result is in the head as data, with long integers as text', async ({
  openAgent,
  chat,
  model,
  reports,
}) => {
  const note = '</script><script>report("escaped")</script><!--';
  const text = cardWith('', `report('head', window.__MCP_INITIAL_RENDER_DATA__.structuredContent)`);
  await openAgent([SHOW_CARD], { resources: { [CARD_URI]: { text } } });
  model.script({
    calls: [{ name: 'show_card', arguments: `{"id":9123456789012345677,"note":${JSON.stringify(note)}}` }],
  });
  await chat.say('Show it');

  expect(await reports.nth('head')).toMatchObject({ room: 4, note });
  expect(await reports.nth(INPUT)).toEqual({ arguments: { id: '9123456789012345677', note } });
  expect(reports.names).not.toContain('escaped');
});

test('a card as high as its frame plus padding settles, and still follows real content', async ({
  showCard,
  chat,
}) => {
  const body = `<style>body { margin: 0; min-height: 100vh; padding: 12px }</style>
    <button onclick="more.style.height = '900px'">More</button><button onclick="more.style.height = '9000px'">All</button>
    <div id="more"></div>`;
  await showCard(cardWith(body, REPORT_SIZE));
  const height = async () => (await chat.frame.boundingBox())!.height;
  // A feedback loop would grow the frame with every one of these.
  const passFrames = () =>
    chat.card.locator('body').evaluate(async () => {
      for (let frame = 0; frame < 40; frame++) await new Promise(requestAnimationFrame);
    });

  await expect.poll(height).toBeGreaterThan(220);
  await passFrames();
  expect(await height()).toBeLessThan(300);

  await chat.card.getByRole('button', { name: 'More' }).click();
  await expect.poll(height).toBeGreaterThan(920);
  await passFrames();
  expect(await height()).toBeLessThan(1020);

  await chat.card.getByRole('button', { name: 'All' }).click();
  await expect.poll(height).toBe(2000);
  await expect(chat.frame.locator('../..')).toHaveCSS('height', `${800 * 0.62}px`);
});

test('what is typed into a card survives a reply that streams and ends', async ({
  showCard,
  chat,
  model,
  reports,
}) => {
  await showCard(cardWith('<input aria-label="Colour">'));
  await reports.nth(RESULT);
  const rest = gate();
  model.script({ text: ['First half. ', rest.opened, 'Second half.'] });
  await chat.say('Go on');
  await expect(chat.replies.last()).toContainText('First half.');

  const colour = chat.card.getByLabel('Colour');
  await colour.click();
  await colour.pressSequentially('blue');
  rest.open();
  await expect(chat.replies.last()).toHaveAttribute('aria-busy', 'false');

  await expect(colour).toHaveValue('blue');
  await expect(colour).toBeFocused();
  await expect(chat.frame).toBeFocused();
  expect(reports.all('initialized')).toHaveLength(1);
});

test('a reply shows its latest card once it stops, and pushes a later result in place', async ({
  page,
  openAgent,
  chat,
  model,
  reports,
}) => {
  await openAgent([SHOW_CARD, { name: 'book_room' }], {
    resources: { [CARD_URI]: { text: cardWith('') } },
    askFirst: ['book_room'],
  });
  const show = (room: number) => ({ name: 'show_card', arguments: { room } });
  const thinking = gate();
  model.script(
    { calls: [show(1), show(2)] },
    { text: ['Booking. ', thinking.opened], calls: [{ name: 'book_room' }] },
    { calls: [show(3)] },
    { text: 'Done.' },
  );
  await chat.say('Book a room');
  await expect(chat.replies).toContainText('Booking.');
  await expect(page.locator('iframe')).toHaveCount(0);

  thinking.open();
  await reports.nth(RESULT);
  await page.getByRole('button', { name: 'Approve' }).click();
  await reports.nth(RESULT, 1);

  expect(reports.all(RESULT).map((result) => result.structuredContent.room)).toEqual([2, 3]);
  expect(reports.all('initialized')).toHaveLength(1);
  await expect(page.locator('iframe')).toHaveCount(1);
});

test('a reload draws the saved card again and repeats nothing', async ({ page, showCard, chat, reports }) => {
  const book = `request('tools/call', { name: 'book_room' }).then(() => say('I booked it'))`;
  const server = await showCard(cardWith(`<button onclick="${book}">Book</button>`), {
    tools: [{ name: 'book_room' }],
  });
  await chat.card.getByRole('button', { name: 'Book' }).click();
  await expect(chat.replies.last()).toHaveText('You said: I booked it');

  server.resources[CARD_URI] = { text: 'A newer card' };
  await page.reload();

  expect(await reports.nth(RESULT, 1)).toEqual(reports.all(RESULT)[0]);
  await expect(chat.card.getByRole('button', { name: 'Book' })).toBeVisible();
  await expect(chat.questions).toHaveText([/show_card/, 'I booked it']);
  expect([callsOf(server, 'show_card'), callsOf(server, 'book_room')]).toEqual([[{}], [{}]]);
});

test('fullscreen fills the window, ignores size reports, and ends on Esc or its button', async ({
  page,
  showCard,
  chat,
  reports,
}) => {
  const script = `notify('ui/notifications/size-changed', { height: 300 });
    report('pip', (await request('ui/request-display-mode', { mode: 'pip' })).result);
    grow.onclick = async () => {
      const { result } = await request('ui/request-display-mode', { mode: 'fullscreen' });
      notify('ui/notifications/size-changed', { height: 700 });
      report('grown', result);
    };`;
  await showCard(cardWith('<button id="grow">Grow</button>', script));
  const fullscreen = page.getByRole('dialog', { name: 'Card from show_card' });
  expect(await reports.nth('pip')).toEqual({ mode: 'inline' });

  await chat.card.getByRole('button', { name: 'Grow' }).click();
  expect(await reports.nth('grown')).toEqual({ mode: 'fullscreen' });
  expect(await fullscreen.boundingBox()).toEqual({ x: 0, y: 0, width: 1280, height: 800 });
  await page.keyboard.press('Escape');
  await expect(chat.frame).toHaveCSS('height', '300px');

  await chat.card.getByRole('button', { name: 'Grow' }).click();
  await reports.nth(CONTEXT, 2);
  expect(reports.all(CONTEXT)).toEqual(
    ['fullscreen', 'inline', 'fullscreen'].map((displayMode) => ({ displayMode })),
  );
  await expectAccessible(page);
  await fullscreen.getByRole('button', { name: 'Exit fullscreen' }).click();
  await expect(chat.frame).toHaveCSS('height', '300px');
  await expect(chat.composer).toBeEditable();
  expect(reports.all('initialized')).toHaveLength(1);
});

test('a card is not put in a display mode that it did not declare', async ({ showCard, reports }) => {
  const script = `report('mode', (await request('ui/request-display-mode', { mode: 'fullscreen' })).result);`;
  const declared = "appCapabilities: { availableDisplayModes: ['inline'] }";
  await showCard(cardWith('Inline only', script).replace('appCapabilities: {}', declared));
  expect(await reports.nth('mode')).toEqual({ mode: 'inline' });
});
