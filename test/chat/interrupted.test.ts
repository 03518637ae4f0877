import { expect, it } from 'vitest';
import { createWorld, gate, resultsIn } from './world';

const world = createWorld();

it('an approval outlasts a crash that cuts off its neighbour', async () => {
  const held = gate();
  const chat = await world.chatWith([
    { name: 'cancel_order', run: () => 'Cancelled' },
    { name: 'create_invoice', run: () => held.opened.then(() => 'Created') },
  ]);
  world.model.script({ calls: [{ name: 'cancel_order' }, { name: 'create_invoice' }] });
  const asking = chat.ask();
  await expect.poll(chat.calls, { timeout: 10_000 }).toHaveLength(1);
  const stored = async () => JSON.stringify(await world.instance.runtime.db.messagePart.findMany());
  await expect.poll(stored, { timeout: 10_000 }).toContain('awaiting_approval');
  const { api } = await world.afterCrash();

  const { status, parts } = (await api.get(chat.path)).body.messages[1];
  expect(status).toBe('paused');
  expect(parts).toMatchObject([{ state: 'awaiting_approval' }, { state: 'failed', mayHaveRun: true }]);
  expect((await api.post(`${chat.path}/pending/${parts[0].id}`, { accept: true })).body.status).toBe('done');
  expect(resultsIn(world.model.requests[1]!)).toEqual([
    'Cancelled',
    expect.stringContaining('it may have run'),
  ]);
  expect(chat.calls().map(({ name }) => name)).toEqual(['create_invoice', 'cancel_order']);
  held.open();
  await asking;
});
