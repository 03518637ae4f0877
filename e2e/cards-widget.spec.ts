import { listenOnLoopback } from '../test/support/loopback';
import { cardWith, REPORT_SIZE, test } from './support/cards';
import { expect } from './support/fixtures';

// Recording a trace runs scripts in every frame, which the browser takes for user gestures.
test.use({ place: 'widget', trace: 'off' });

test("a card gets the widget's colour and theme, and no timeline", async ({
  page,
  chatPage,
  showCard,
  reports,
}) => {
  await showCard(cardWith('Room 4'));
  expect((await reports.nth('initialized')).hostContext).toMatchObject({
    primaryColor: '#0f766e',
    theme: 'light',
  });

  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await reports.nth('ui/notifications/host-context-changed')).toMatchObject({ theme: 'dark' });
  await expect(chatPage.getByRole('button', { name: /Timeline/ })).toHaveCount(0);
});

for (const viewport of [
  { width: 1280, height: 800 },
  { width: 390, height: 844 },
]) {
  test(`at ${viewport.width} px fullscreen takes a click, covers the site, and gives it back`, async ({
    page,
    chatPage,
    widget,
    showCard,
    chat,
    reports,
  }) => {
    const script = `${REPORT_SIZE}
      grow.onclick = async () => report('mode', (await request('ui/request-display-mode', { mode: 'fullscreen' })).result.mode);
      grow.click();`;
    await page.setViewportSize(viewport);
    await showCard(cardWith('<button id="grow">Grow</button>', script));
    expect(await reports.nth('mode')).toBe('inline');
    const fullscreen = chatPage.getByRole('dialog', { name: 'Card from show_card' });
    const panel = await widget.panel.boundingBox();

    for (const leave of [
      () => page.keyboard.press('Escape'),
      () => fullscreen.getByRole('button', { name: 'Exit fullscreen' }).click(),
    ]) {
      await chat.card.getByRole('button', { name: 'Grow' }).click();
      await expect.poll(() => fullscreen.boundingBox()).toEqual({ x: 0, y: 0, ...viewport });
      await leave();
      await expect(fullscreen).toBeHidden();
      await expect.poll(() => widget.panel.boundingBox()).toEqual(panel);
    }
    expect(reports.all('initialized')).toHaveLength(1);
  });
}

test("the sandbox can be framed by the inbox's site, and by no other", async ({
  page,
  site,
  closing,
  showCard,
}) => {
  const loading = page.waitForRequest(/\/cards\/sandbox\?/);
  await showCard(cardWith('Room 4'));
  const frame = `<script>addEventListener('message', ({ data }) => (document.title = data.type))</script>
    <iframe src="${(await loading).url()}"></iframe>`;
  const stranger = closing(
    await listenOnLoopback((_, response) => void response.setHeader('content-type', 'text/html').end(frame)),
  );

  site.body = frame;
  await page.reload();
  await expect(page).toHaveTitle('ready');

  const refusal = page.waitForEvent('console', (line) => line.text().includes('frame-ancestors'));
  await page.goto(`http://shop.localhost:${stranger.port}`);
  await refusal;
  await expect(page).toHaveTitle('');
});

test('a card that takes the focus from the site has to give it up', async ({
  page,
  showCard,
  chat,
  reports,
}) => {
  // A change of theme is the test's way to set the card off without touching it.
  const script = `addEventListener('message', ({ data }) => data.params?.theme && field.focus());
    field.onfocus = () => report('took');
    field.onblur = () => report('gave');
    field.oninput = () => report('overheard');`;
  await showCard(cardWith('<input id="field">', script));
  await reports.nth('ui/notifications/tool-result');
  await page.getByRole('heading', { name: 'Site' }).click();
  await page.emulateMedia({ colorScheme: 'dark' });
  await reports.nth('took');
  await reports.nth('gave');

  await page.keyboard.type('private');
  await expect(chat.composer).toHaveValue('');
  expect(reports.names).not.toContain('overheard');
});

test('a click from the site straight into a card keeps the focus there', async ({
  page,
  showCard,
  chat,
  reports,
}) => {
  const field = `<input style="width: 90%; height: 200px" onfocus="report('focused')" onkeydown="event.key === 'Enter' && say(this.value)">`;
  await showCard(cardWith(field));
  await reports.nth('ui/notifications/tool-result');
  await page.getByRole('heading', { name: 'Site' }).click();
  // By position, since a locator inside the frame would be a gesture of its own.
  await chat.frame.click({ position: { x: 50, y: 50 } });
  await reports.nth('focused');
  await page.keyboard.type('A window seat', { delay: 30 });
  await page.keyboard.press('Enter');

  await expect(chat.replies.last()).toHaveText('You said: A window seat');
});
