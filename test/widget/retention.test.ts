import { expect, test } from 'vitest';
import { deleteIdleVisitorConversations } from '@/lib/features/widget/retention';
import { createWidgetWorld } from './world';

const world = createWidgetWorld();

test("only visitors' conversations expire, 90 days after their last message unless the inbox keeps them", async () => {
  const { runtime } = world.instance;
  const [inbox, keeping] = [
    await world.addInbox(),
    await world.addInbox([], {}, { visitorRetentionDays: null }),
  ];
  const paths: string[] = [];
  for (const [guest, days] of [
    [await inbox.visitor(), 91],
    [await inbox.visitor(), 89],
    [await inbox.contact(), 91],
    [await keeping.visitor(), 91],
  ] as const) {
    const { path } = await guest.ask();
    const updatedAt = new Date(Date.now() - days * 24 * 60 * 60_000);
    await runtime.db.conversation.update({ where: { id: path.split('/').at(-1) }, data: { updatedAt } });
    paths.push(path);
  }
  await deleteIdleVisitorConversations(runtime, new AbortController().signal);
  const answers = await Promise.all(paths.map((path) => world.api.get(path)));
  expect(answers.map(({ status }) => status)).toEqual([404, 200, 200, 200]);
});
