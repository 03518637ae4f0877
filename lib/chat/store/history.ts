import type { Transaction } from '@/lib/platform/database/client';
import { findMessages } from './messages';
import type { StoredMessage } from './parts';

const PAGE_SIZE = 200;
/** The dialogue may take three quarters of the window, so this much text is more than fits. */
const CHARACTERS_PER_WINDOW_TOKEN = 4;
/** What a call or a file takes at least, beside any text. */
const PART_CHARACTERS = 120;
const OLDER_CARDS = 50;

function lengthOf(messages: StoredMessage[]): number {
  return messages
    .flatMap(({ parts }) => parts)
    .reduce((sum, part) => sum + (part.type === 'text' ? part.text.length : PART_CHARACTERS), 0);
}

/** The messages before a reply, read from the end and only as far back as its model could see. */
export async function historyBefore(
  db: Transaction,
  { conversationId, position }: StoredMessage,
  contextWindow: number,
): Promise<StoredMessage[]> {
  const pages: StoredMessage[][] = [];
  let room = contextWindow * CHARACTERS_PER_WINDOW_TOKEN;
  let end = position;
  for (; end > 0 && room > 0; end -= PAGE_SIZE) {
    const page = await findMessages(db, {
      where: { conversationId, position: { gte: end - PAGE_SIZE, lt: end } },
    });
    pages.unshift(page);
    room -= lengthOf(page);
  }
  if (end > 0) {
    // Without their questions these make no turn, but their cards are still on the page and may report.
    const where = { conversationId, position: { lt: end }, parts: { some: { cardHash: { not: null } } } };
    pages.unshift(await findMessages(db, { where, take: -OLDER_CARDS }));
  }
  return pages.flat();
}
