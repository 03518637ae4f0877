import { createServer as createEverything } from '@modelcontextprotocol/server-everything/dist/server/index.js';
import { GENERATIONS, startAskingServer } from '../test/support/asking-servers';
import { listenOnLoopback } from '../test/support/loopback';
import { serveMcp } from '../test/support/mcp-servers';
import { test } from './support/chat';
import { expect, expectAccessible } from './support/fixtures';

test.use({ timezoneId: 'Asia/Tokyo' });

const BOOKING = {
  message: 'When do you need the room?',
  requestedSchema: {
    type: 'object',
    properties: {
      start: { type: 'string', format: 'date-time', title: 'Start' },
      until: { type: 'string', format: 'date', title: 'Repeat until' },
      email: { type: 'string', format: 'email', title: 'Email' },
      coffee: { type: 'boolean', title: 'With coffee', default: true },
    },
    required: ['start'],
  },
};
const SURE = { message: 'Book it?', requestedSchema: { type: 'object', properties: {} } };

for (const generation of GENERATIONS) {
  test(`a form from a server of ${generation} waits through a reload, and says what is wrong`, async ({
    page,
    closing,
    openAgentAt,
    chat,
    model,
  }) => {
    const { url, seen } = closing(await startAskingServer(generation, [[BOOKING], [SURE], [SURE]]));
    await openAgentAt(url);
    model.script({ calls: [{ name: 'book_room' }] }, { text: 'Nothing was booked.' });
    await chat.say('Book a room');
    const form = page.getByRole('group', { name: 'Desk asks' });
    await expect(form).toContainText('When do you need the room?');
    await page.reload();

    const submit = form.getByRole('button', { name: 'Submit' });
    await form.getByLabel('Repeat until').pressSequentially('12');
    await form.getByLabel('Email').fill('ada');
    await submit.click();
    await expect(form.getByRole('alert')).toHaveText([/Enter a value/, /whole date/, /email address/]);
    await expect(form.getByLabel('Start')).toBeFocused();
    await expectAccessible(page);

    await form.getByLabel('Start').fill('2030-05-01T09:30');
    await form.getByLabel('Repeat until').fill('2030-06-01');
    await form.getByLabel('Email').fill('ada@exa_mple');
    await submit.click();
    await expect(form.getByRole('alert')).toHaveText(/format "email"/);
    await form.getByLabel('Email').fill(' ada@example.com ');
    await form.getByLabel('Email').press('Enter');
    await expect(form).toContainText('Book it?');
    await form.getByRole('button', { name: 'Decline' }).click();
    await expect(chat.replies).toContainText('Declined: Book it?');
    await form.getByRole('button', { name: 'Cancel' }).click();

    await expect(chat.replies).toContainText('Nothing was booked.');
    const content = {
      start: '2030-05-01T00:30:00.000Z',
      until: '2030-06-01',
      email: 'ada@example.com',
      coffee: true,
    };
    expect(seen.finished).toEqual([
      [{ action: 'accept', content }, { action: 'decline' }, { action: 'cancel' }],
    ]);
  });
}

test("server-everything's form opens at its start from the / form, with titles and defaults", async ({
  page,
  closing,
  openAgentAt,
  chat,
}) => {
  await openAgentAt(closing(await serveMcp(() => createEverything().server)).url, { model: false });
  await chat.run('trigger-elicitation-request');
  const form = page.getByRole('group', { name: 'Desk asks' });
  await expect(form.getByText('Please provide inputs')).toBeInViewport();
  await expect(form.getByLabel('Integer', { exact: true })).toHaveValue('42');
  await form.getByLabel('String', { exact: true }).fill('Ada');
  await form.getByLabel('Boolean').selectOption('Yes');
  await form.getByLabel('Legacy Titled').selectOption('Birds');
  await form.getByRole('checkbox', { name: 'Tuna' }).uncheck();
  await form.getByRole('button', { name: 'Submit' }).click();
  await expect(form.getByRole('alert')).toHaveText('Choose at least 1.');
  await expectAccessible(page);

  await form.getByText('Trout').click();
  await form.getByRole('button', { name: 'Submit' }).click();
  await expect(chat.replies).toContainText(/Agreed to terms: true.*"hero-1".*"fish-3".*"pet-3"/s);
});

test('a link shows its domain, opens only when followed, and is dismissed by a new message', async ({
  page,
  closing,
  openAgentAt,
  chat,
  model,
}) => {
  const visits: (string | undefined)[] = [];
  const site = closing(
    await listenOnLoopback((request, response) => {
      if (request.url === '/pay') visits.push(request.headers.referer);
      response.end('Paid');
    }),
  );
  const links = [`${site.origin}/pay`, 'https://bücher.example/sign?step=2'];
  const { url } = closing(
    await startAskingServer(
      '2026-07-28',
      links.map((link) => [{ message: 'Pay the deposit.', url: link }]),
    ),
  );
  await openAgentAt(url);
  model.script({ calls: [{ name: 'book_room' }] });
  await chat.say('Book a room');
  const question = page.getByRole('group', { name: 'Desk asks you to open a page' });
  await expect(question).toContainText('not encrypted');
  await expectAccessible(page);
  expect(visits).toEqual([]);

  const opening = page.context().waitForEvent('page');
  await question.getByRole('link', { name: `Open ${new URL(site.origin).host}` }).click();
  const tab = await opening;
  await expect(tab.getByText('Paid')).toBeVisible();
  expect([visits, await tab.evaluate(() => opener)]).toEqual([[undefined], null]);
  await question.getByRole('button', { name: 'Continue' }).click();

  await expect(question.getByRole('link')).toContainText('Open xn--bcher-kva.example');
  await expect(question).toContainText('may imitate another site');
  await chat.say('Never mind');
  await expect(chat.replies.first()).toContainText('Not answered: Pay the deposit.');
  await expect(question).toBeHidden();
});

test('outside the playground, an approval lists its arguments by name', async ({
  page,
  openAgent,
  chat,
  model,
}) => {
  const server = await openAgent([{ name: 'book_room' }], { askFirst: ['book_room'] });
  await page.goto('/chat');
  model.script({ calls: [{ name: 'book_room', arguments: { room: 'North', note: ' ', seats: 4 } }] });
  await chat.say('Book a room');
  await expect(chat.replies.getByRole('term')).toHaveText(['room', 'note', 'seats']);
  await expect(chat.replies.getByRole('definition')).toHaveText(['North', '" "', '4']);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Approve' }).click();
  await expect.poll(() => server.received('tools/call').length).toBe(1);
});
