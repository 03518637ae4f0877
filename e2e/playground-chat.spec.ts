import { databaseFor } from '../test/support/database';
import { listenOnLoopback } from '../test/support/loopback';
import { startPatchbay } from '../test/support/process';
import { callsOf } from './support/cards';
import { gate, test } from './support/chat';
import { expect, expectAccessible } from './support/fixtures';

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

test('Enter sends, but not with Shift or while an input method composes', async ({ openAgent, chat }) => {
  await openAgent([]);
  await chat.composer.fill('雪');
  await chat.composer.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await chat.composer.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await chat.composer.press('Shift+Enter');
  await chat.composer.pressSequentially('snow');
  await expect(chat.composer).toHaveValue('雪\nsnow');

  await chat.composer.press('Enter');
  await expect(chat.replies).toHaveText('You said: 雪 snow');
  await expect(chat.composer).toHaveValue('');
  await expect(chat.composer).toBeFocused();
});

test('what is typed before the scripts have loaded can be sent', async ({ page, openAgent, chat }) => {
  await openAgent([]);
  const scripts = gate();
  await page.route('**/_next/**/*.js', (route) => scripts.opened.then(() => route.continue()));
  await page.reload({ waitUntil: 'commit' });
  await chat.composer.fill('Early');
  scripts.open();

  await page.getByRole('button', { name: 'Send' }).click();
  await expect(chat.replies).toHaveText('You said: Early');
});

test('a message that cannot be sent comes back to the composer', async ({
  page,
  context,
  openAgent,
  chat,
}) => {
  await openAgent([]);
  await context.setOffline(true);
  await chat.say('Keep this');
  await expect(page.getByText('Patchbay did not answer')).toBeVisible();
  await expect(chat.composer).toHaveValue('Keep this');

  await context.setOffline(false);
  await chat.composer.press('Enter');
  await expect(chat.questions).toHaveText(['Keep this']);
  await expect(chat.replies).toContainText('Keep this');
});

test('a reload in the middle of a reply loses nothing', async ({ page, openAgent, chat, model }) => {
  await openAgent([]);
  const rest = gate();
  model.script({ text: ['One, two, ', rest.opened, 'three.'] });
  await chat.say('Count');
  await expect(chat.replies).toHaveText('One, two,');
  await expect(page).toHaveURL(/conversation=/);

  await page.reload();
  await expect(chat.replies).toHaveText('One, two,');
  rest.open();
  await expect(chat.replies).toHaveText('One, two, three.');
  await expect(page.getByRole('button', { name: 'Send' })).toBeVisible();
  expect(model.requests).toHaveLength(1);
});

test('a reply that a crash cuts short says so once Patchbay is back', async ({
  page,
  patchbay,
  environment,
  closing,
  openAgent,
  chat,
  model,
}) => {
  await openAgent([]);
  model.script({ text: ['One, two, ', gate().opened] });
  await chat.say('Count');
  await expect(chat.replies).toHaveText('One, two,');

  await patchbay.stop('SIGKILL');
  await expect(page.getByText('Reconnecting')).toBeVisible();
  const PORT = new URL(patchbay.url).port;
  const restarted = await startPatchbay({
    ...environment,
    ...(await databaseFor(patchbay.dataDirectory)),
    PORT,
    PATCHBAY_DATA_DIR: patchbay.dataDirectory,
  });
  closing({ close: () => restarted.stop('SIGKILL') });

  await expect(chat.replies).toContainText('The reply was interrupted');
  await expect(page.getByText('Reconnecting')).toBeHidden();
  await chat.say('Hello');
  await expect(chat.replies.last()).toHaveText('You said: Hello');
});

test('a running call shows its progress, and Stop cancels it at the server', async ({
  page,
  openAgent,
  chat,
  model,
}) => {
  const cancelled = gate();
  async function run(_: unknown, { _meta, sendNotification, signal }: any) {
    signal.addEventListener('abort', cancelled.open);
    const params = { progressToken: _meta.progressToken, progress: 3, total: 10, message: 'Reading March' };
    await sendNotification({ method: 'notifications/progress', params });
    await cancelled.opened;
    return 'Too late';
  }
  await openAgent([{ name: 'get_report', run }]);
  model.script({ calls: [{ name: 'get_report' }] });
  await chat.say('Report');
  await expect(chat.replies.getByText('Reading March')).toBeVisible();
  await expect(chat.replies.getByRole('progressbar')).toHaveAttribute('value', '3');

  await page.getByRole('button', { name: 'Stop' }).click();
  await cancelled.opened;
  await expect(chat.replies.getByText('Stopped', { exact: true })).toBeVisible();
  await chat.say('Hello');
  await expect(chat.replies.last()).toHaveText('You said: Hello');
});

test('a call shows its picture, and unfolds to all that was sent and received', async ({
  page,
  openAgent,
  chat,
  model,
}) => {
  const content = [
    { type: 'text', text: 'floor plan' },
    { type: 'image', mimeType: 'image/png', data: PIXEL },
  ];
  await openAgent([{ name: 'get_plan', run: () => ({ content, structuredContent: { seats: 12 } }) }]);
  model.script(
    { calls: [{ name: 'get_plan', arguments: '{"floor":9123456789012345677}' }] },
    { text: 'Here.' },
  );
  await chat.say('Plan');
  await expect(chat.replies.getByRole('img', { name: 'get_plan' })).toHaveJSProperty('naturalWidth', 1);

  const call = chat.replies.getByRole('group', { name: 'get_plan' });
  await call.getByRole('button', { name: /get_plan.*Answered.*\d m?s/ }).click();
  await expect(call.getByRole('figure')).toContainText([
    '"floor": 9123456789012345677',
    'floor plan',
    '"seats": 12',
  ]);
  await expect(call).toContainText('No retries');
  await expectAccessible(page);

  await call.getByRole('radio', { name: 'Headers' }).click();
  await expect(call).toContainText(/x-key: ••••/i);
  await call.getByRole('radio', { name: 'Wire messages' }).click();
  await expect(call.getByRole('figure', { name: 'Sent' })).toContainText('"method": "tools/call"');
  await expect(call.getByRole('figure', { name: 'Received' })).toContainText('floor plan');
  await call.getByRole('link', { name: 'View execution' }).click();
  await expect(page.getByRole('dialog')).toContainText('get_plan');
});

test('calls that ask first wait through a reload, and only the approved one runs', async ({
  page,
  openAgent,
  chat,
  model,
}) => {
  const server = await openAgent([{ name: 'book_room' }], { askFirst: ['book_room'] });
  model.script(
    { calls: [1, 2].map((room) => ({ name: 'book_room', arguments: { room } })) },
    { text: 'One is booked.' },
  );
  await chat.say('Book two rooms');
  const calls = chat.replies.getByRole('group', { name: 'book_room' });
  await expect(calls).toContainText(['"room": 1', '"room": 2']);
  await page.reload();
  await expect(calls.first().getByRole('button', { name: 'Deny' })).toBeEnabled();
  await expectAccessible(page);

  await calls.first().getByRole('button', { name: 'Deny' }).click();
  await expect(calls.first()).toContainText('Denied');
  await calls.last().getByRole('button', { name: 'Approve' }).click();
  await expect(chat.replies).toContainText('One is booked.');
  expect(callsOf(server, 'book_room')).toEqual([{ room: 2 }]);
});

test('Markdown is formatted, runs nothing and loads nothing', async ({
  page,
  closing,
  openAgent,
  chat,
  model,
}) => {
  let requests = 0;
  const { origin } = closing(await listenOnLoopback((_, response) => void response.end(String(requests++))));
  await openAgent([]);
  const blocks = [
    `## Rooms\n**Bold**, \`code\`, [help](http://user:secret@${new URL(origin).host}/help), [bad](javascript:alert(1)), [out](/api/auth/signout)`,
    `![chart](${origin}/chart.png?secret=1)`,
    `<img src="${origin}/tag.png" onerror="document.title='ran'"><script>document.title='ran'</script>`,
    '| Room | Seats |\n|---|---|\n| 4 | 12 |',
    '```json\n{"free": true}\n```',
  ];
  model.script({ text: blocks.join('\n\n') });
  await chat.say('<b>Rooms</b>');

  await expect(chat.replies.getByRole('figure')).toHaveText('{"free": true}');
  await expect(chat.replies.getByRole('cell')).toHaveText(['4', '12']);
  await expect(chat.questions).toHaveText('<b>Rooms</b>');
  const links = chat.replies.getByRole('link');
  await expect(links).toHaveText(['help', 'Image: chart']);
  await expect(links.first()).toHaveAttribute('href', `${origin}/help`);
  await expect(links.first()).toHaveAttribute('rel', 'noopener noreferrer');
  await expect(chat.replies.locator('img, script')).toHaveCount(0);
  await expect(chat.replies).toContainText('<img src=');
  expect(requests).toBe(0);
  await expectAccessible(page);
});

test('Markdown that is too deep to parse is shown as it is', async ({ openAgent, chat, model }) => {
  await openAgent([]);
  const text = `${'>'.repeat(8000)}deep`;
  model.script({ text });
  await chat.say('Quote');
  await expect(chat.replies).toHaveText(text);

  await chat.say('Hello');
  await expect(chat.replies.last()).toHaveText('You said: Hello');
});

test('a reply says why a call and the model failed', async ({ page, openAgent, chat, model }) => {
  const server = await openAgent([{ name: 'get_plan' }]);
  await expect(page.getByRole('button', { name: 'get_plan' })).toBeVisible();
  server.intercept((_, response) => response.writeHead(500).end());
  model.script({ calls: [{ name: 'get_plan' }] }, { failure: { status: 401, message: 'The key is wrong' } });
  await chat.say('Plan');

  await expect(chat.replies.getByRole('group', { name: 'get_plan' })).toContainText(/Failed.*500/);
  await expect(chat.replies.getByRole('alert')).toContainText(/The model failed.*The key is wrong/);
  await expectAccessible(page);
});

test('conversations are listed, switched, found by their URL and deleted', async ({
  page,
  openAgent,
  chat,
}) => {
  await openAgent([]);
  const history = page.getByRole('navigation', { name: 'Conversations' });
  await chat.say('First');
  await expect(history.getByRole('link', { name: 'First' })).toHaveAttribute('aria-current', 'page');
  await page.getByRole('button', { name: 'New conversation' }).click();
  await expect(chat.transcript).toBeHidden();
  await chat.say('Second');
  await expect(history.getByRole('link')).toHaveText([/Second/, /First/]);

  await history.getByRole('link', { name: 'First' }).click();
  await expect(chat.replies).toHaveText('You said: First');
  await page.goBack();
  await expect(chat.replies).toHaveText('You said: Second');
  await page.goto(`/playground?conversation=${new URL(page.url()).searchParams.get('conversation')}`);
  await expect(chat.replies).toHaveText('You said: Second');
  const secondUrl = page.url();

  await history.getByRole('button', { name: 'Delete “Second”' }).click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Delete' }).click();
  await expect(history.getByRole('link')).toHaveText([/First/]);
  await expect(chat.transcript).toBeHidden();
  await page.goto(secondUrl);
  await expect(page.getByText('This conversation cannot be opened')).toBeVisible();
});
