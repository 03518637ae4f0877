import { expect } from './support/fixtures';
import { blockingTest as test } from './support/widget';

// Without partitioned storage, the callback page would reach the chat by a broadcast.
test('where the site cuts popups off from the chat, the customer types the code', async ({
  context,
  api,
  embed,
  site,
  widget,
  model,
}) => {
  site.headers = { 'cross-origin-opener-policy': 'same-origin' };
  const { toolId } = await api.create('/tools/example', { mode: 'oauth' });
  await embed({ tools: [{ toolId }] });
  await widget.open();
  model.script({ calls: [{ name: 'my_orders__connect' }] }, { text: 'Thank you.' });
  await widget.say('Where is my order?');
  const blank = context.waitForEvent('page');
  await widget.frame.getByRole('button', { name: 'Connect My orders' }).click();
  await (await blank).close();

  const opening = context.waitForEvent('page');
  await widget.frame.getByRole('link', { name: 'Sign in in a new tab' }).click();
  const tab = await opening;
  await tab.getByRole('button', { name: 'Allow' }).click();
  await widget.say((await tab.getByRole('status', { name: 'Your code' }).textContent())!);
  await expect(widget.replies).toContainText('Thank you.');
  await expect(widget.replies).toHaveCount(1);
});
