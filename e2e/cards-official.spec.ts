import { inBothPlaces, test, timelineOf } from './support/cards';
import { expect } from './support/fixtures';
import { OFFICIAL_CARDS, serveOfficial } from './support/official-cards';

inBothPlaces(() => {
  for (const { name, serverTool, use } of OFFICIAL_CARDS) {
    test(`the official ${name} card draws and responds`, async ({
      page,
      place,
      closing,
      showCardOf,
      chat,
    }) => {
      await showCardOf(closing(await serveOfficial(name)).url, serverTool);
      await use(chat.card);

      if (place === 'playground') await expect(timelineOf(page).toggle).toContainText('No problems');
      await expect(chat.replies.getByText(/^The card (was|could|shows|tried|kept)/)).toHaveCount(0);
    });
  }

  test('a card on the official SDK sends a message', async ({ closing, showCardOf, chat }) => {
    await showCardOf(closing(await serveOfficial('basic-react')).url, 'get-time');
    await chat.card.getByRole('button', { name: 'Send Message' }).click();
    await expect(chat.replies.last()).toHaveText('You said: This is message text.');
  });
});
