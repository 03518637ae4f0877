import type { Page } from '@playwright/test';
import { cardWith, REPORT_SIZE, SHOW_CARD, test, timelineOf } from './support/cards';
import { expect, expectAccessible } from './support/fixtures';
import { changeRole } from './support/membership';

// Recording a trace runs scripts in every frame, which the browser takes for user gestures.
test.use({ trace: 'off' });

const INITIALIZE = {
  protocolVersion: '2026-01-26',
  appInfo: { name: 'test', version: '1' },
  appCapabilities: {},
};
const posting = (message: object) =>
  `<p>Loading</p><script>parent.postMessage(${JSON.stringify({ jsonrpc: '2.0', ...message })}, '*')</script>`;
const soundCard = (script: string, body = '<p>Room 4</p>') => cardWith(body, REPORT_SIZE + script);

/** Each card has one fault, and gets this finding alone: its level, title, evidence and fix. */
const FAULTS: Record<string, [html: string, finding: RegExp]> = {
  'no ui/initialize': [
    '<p>Loading</p>',
    /^Failure.*never sent ui\/initialize.*Three seconds.*Fix: .*app\.connect/s,
  ],
  'an incomplete ui/initialize': [
    posting({ id: 1, method: 'ui/initialize', params: { ...INITIALIZE, appInfo: undefined } }),
    /^Failure.*ui\/initialize is incomplete.*← .*appInfo.*Fix: .*protocolVersion/s,
  ],
  'no initialized': [
    posting({ id: 1, method: 'ui/initialize', params: INITIALIZE }),
    /^Failure.*never said that it is initialized.*was answered.*Fix: .*ui\/notifications\/initialized/s,
  ],
  'no size report': [
    cardWith('<p>Room 4</p>'),
    /^Warning.*never reported its height.*220 px.*Fix: .*size-changed/s,
  ],
  'a malformed ui/message': [
    soundCard(`request('ui/message', { role: 'user', content: 'Book it' });`),
    /^Failure.*ui\/message is malformed.*"content":"Book it".*← .*array.*Fix: /s,
  ],
  'a refused call': [
    soundCard(`request('tools/call', { name: 'get_notes' });`),
    /^Failure.*call to get_notes was refused.*← .*get_notes.*Fix: .*visibility/s,
  ],
  'a script that throws': [
    soundCard('result.room;'),
    /^Failure.*script in the card failed.*result is not defined.*Fix: /s,
  ],
};

for (const [fault, [html, finding]] of Object.entries(FAULTS)) {
  test(`the timeline points out ${fault}`, async ({ page, showCard }) => {
    await showCard(html, { tools: [{ name: 'get_notes', _meta: { ui: { visibility: ['model'] } } }] });
    const timeline = timelineOf(page);
    await timeline.toggle.click();
    await timeline.settled();

    await expect(timeline.findings).toHaveText([finding]);
  });
}

test('the timeline lists messages as they pass, and takes back a finding when the message comes', async ({
  page,
  showCard,
  chat,
}) => {
  await showCard(
    cardWith(`<button onclick="notify('ui/notifications/size-changed', { height: 60 })">Fit</button>`),
  );
  const timeline = timelineOf(page);
  await expect(timeline.toggle).toContainText('1 warning');
  await timeline.toggle.click();
  await expect(timeline.entries).toHaveText([
    /^Card sentui\/initialize/,
    /^Answeredui\/initialize/,
    /^Card sentui\/notifications\/initialized/,
    /^Host sentui\/notifications\/tool-input/,
    /^Host sentui\/notifications\/tool-result/,
  ]);
  await timeline.entries.last().getByRole('button').click();
  await expect(timeline.entries.last()).toContainText('"room": 4');

  await chat.card.getByRole('button', { name: 'Fit' }).click();
  await expect(timeline.entries.last()).toContainText('size-changed');
  await expect(timeline.toggle).toContainText('No problems');
});

async function expectWayOut(page: Page, finding: RegExp) {
  const timeline = timelineOf(page);
  await expect(page.getByText('Room 4 is free.')).toBeVisible();
  await timeline.toggle.click();
  await expect(timeline.findings).toHaveText([finding]);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Check the server with the doctor' }).click();
  await expect(page).toHaveURL(/\/doctor\?toolId=tool_\w+&call=show_card$/);
}

test('a blank card leads to its timeline and to the doctor', async ({ page, showCard }) => {
  await showCard(soundCard('', '<div style="height: 80px"></div>'));
  await expect(page.getByText('The card shows nothing')).toBeVisible();
  await expectWayOut(page, /^Failure.*draws nothing.*Fix: /s);
});

test('an unreadable card leads to its timeline and to the doctor', async ({ page, openAgent, chat }) => {
  await openAgent([SHOW_CARD]);
  await chat.run('show_card');
  await expect(page.getByText('The card could not be shown')).toBeVisible();
  await expectWayOut(page, /^Failure.*could not be read.*No resource.*Fix: /s);
});

test('a card that draws late is no longer called blank', async ({ page, showCard, chat }) => {
  await showCard(
    soundCard(
      `onclick = () => document.body.append(document.createElement('canvas'));`,
      '<div style="height: 80px"></div>',
    ),
  );
  await expect(page.getByText('The card shows nothing')).toBeVisible();
  await chat.card.locator('div').click();

  await expect(page.getByText('The card shows nothing')).toBeHidden();
  await expect(timelineOf(page).toggle).toContainText('No problems');
});

test('the bundled example gets no finding', async ({ page, api, chat }) => {
  const { agentId } = (await api.post('/tools/example', {})).body;
  await page.goto(`/playground?agent=${agentId}`);
  await expect(page.getByText('will be listed here')).toBeVisible();
  await chat.openCommand('get_order_status');
  await page.getByLabel(/order.id/i).fill('A-1001');
  await page.getByRole('button', { name: 'Run' }).click();
  await chat.card.getByRole('button', { name: 'Refresh' }).click();

  await expect(chat.card.getByText('Last checked')).toBeVisible();
  await expect(timelineOf(page).toggle).toContainText('No problems');
});

test('a member gets the text of a blank card, and no timeline', async ({
  page,
  openAgent,
  model,
  chat,
  patchbay,
}) => {
  await openAgent([SHOW_CARD], { resources: { 'ui://desk/card.html': { text: '<div></div>' } } });
  await changeRole(patchbay.dataDirectory, 'member');
  await page.goto('/chat');
  await expect(page.getByText('will be listed here')).toBeVisible();
  model.script({ calls: [{ name: 'show_card' }] }, { text: 'Here it is.' });
  await chat.say('Show it');

  await expect(page.getByText('The card shows nothing')).toBeVisible();
  await expect(page.getByText('Room 4 is free.')).toBeVisible();
  await expect(timelineOf(page).toggle).toHaveCount(0);
  await expect(page.getByRole('link', { name: /doctor/i })).toHaveCount(0);
});
