import { expect } from './support/fixtures';
import { test } from './support/widget';

test('a visitor chats, and finds the conversation again after a reload', async ({
  page,
  embed,
  widget,
  model,
}) => {
  await embed({ sourceId: null, inbox: { greeting: 'Hello <b>there</b>' } });
  await widget.open();
  await expect(widget.frame.getByText('Hello <b>there</b>')).toBeVisible();
  model.script({ text: 'We open at nine.' });
  await widget.say('When do you open?');
  await expect(widget.replies).toHaveText('We open at nine.');

  await page.reload();
  await expect(widget.replies).toHaveText('We open at nine.');
});
