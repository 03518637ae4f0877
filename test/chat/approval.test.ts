import { describe, expect, it } from 'vitest';
import { gate, resultsIn, createWorld } from './world';

const world = createWorld();
const cancel = (order: string) => ({ name: 'cancel_order', arguments: { order } });
const cancelOrder = { name: 'cancel_order', run: ({ order }: any) => `${order} is cancelled` };

async function pausedChat(orders = ['A-1']) {
  const chat = await world.chatWith([cancelOrder]);
  world.model.script({ text: 'One moment.', calls: orders.map(cancel) });
  const { body } = await chat.ask();
  return { ...chat, body, ids: body.pending.map(({ id }: any) => id) };
}

describe('a call that asks first', () => {
  it('waits, then runs those arguments and goes on', async () => {
    const chat = await pausedChat();
    expect(chat.body).toMatchObject({
      content: 'One moment.',
      status: 'paused',
      pending: [{ kind: 'approve', text: 'Allow cancel_order (Shop) with {"order":"A-1"}?' }],
    });
    expect(chat.calls()).toEqual([]);

    const { body } = await chat.answer(chat.ids[0], true);
    expect(body).toMatchObject({
      content: 'Here is what I found: A-1 is cancelled',
      status: 'done',
      pending: [],
    });
    expect(chat.calls()).toMatchObject([cancel('A-1')]);
  });

  it('is any that moves money, though its server gives no hint', async () => {
    const chat = await world.chatWith([{ name: 'send_payment' }, { name: 'get_payment' }]);
    world.model.script({ calls: [{ name: 'send_payment' }, { name: 'get_payment' }] });
    expect((await chat.ask()).body.pending).toMatchObject([
      { text: expect.stringContaining('send_payment') },
    ]);
    expect(chat.calls()).toMatchObject([{ name: 'get_payment' }]);
  });

  it('runs once under ten answers at once', async () => {
    const chat = await pausedChat();
    const answers = await Promise.all(Array.from({ length: 10 }, () => chat.answer(chat.ids[0], true)));
    expect(answers.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, ...Array(9).fill(409)]);
    expect((await chat.answer(chat.ids[0], true)).status).toBe(409);
    expect(chat.calls()).toHaveLength(1);
  });

  it('takes answers to two calls at once, and tells the model of the denial', async () => {
    const chat = await pausedChat(['A-1', 'A-2']);
    const answers = await Promise.all([chat.answer(chat.ids[0], false), chat.answer(chat.ids[1], true)]);
    expect(new Set(answers.map(({ body }) => body.status))).toEqual(new Set(['paused', 'done']));
    expect(chat.calls()).toMatchObject([cancel('A-2')]);
    expect(resultsIn(world.model.requests[1]!)).toEqual([
      expect.stringContaining('The user denied'),
      'A-2 is cancelled',
    ]);
    expect(new Set((await chat.executions()).map(({ status }) => status))).toEqual(
      new Set(['ok', 'refused']),
    );
  });

  it('takes an answer while its neighbour still runs', async () => {
    const slow = gate();
    const chat = await world.chatWith([
      cancelOrder,
      { name: 'get_slow', run: () => slow.opened.then(() => 'At last') },
    ]);
    world.model.script({ calls: [cancel('A-1'), { name: 'get_slow' }] });
    const asking = chat.ask();
    await expect.poll(async () => (await chat.reply())?.parts[0]?.state).toBe('awaiting_approval');
    const answering = chat.answer((await chat.reply()).parts[0].id, true);
    await chat.reply();
    slow.open();
    expect([(await asking).body.status, (await answering).body.status]).toEqual(['paused', 'done']);
  });

  it.each([
    ['a new message', (chat: any) => chat.ask('Never mind')],
    ['stop', (chat: any) => world.api.post(`${chat.path}/stop`)],
  ])('is denied by %s', async (_name, act) => {
    const chat = await pausedChat();
    await act(chat);
    expect((await chat.messages())[1]).toMatchObject({ status: 'stopped', parts: [{}, { state: 'denied' }] });
    expect((await chat.answer(chat.ids[0], true)).status).toBe(409);
    expect(await chat.executions()).toMatchObject([{ status: 'refused' }]);
    expect(chat.calls()).toEqual([]);
  });

  it('is refused when it was switched off while it waited', async () => {
    const chat = await pausedChat();
    await world.api.patch(`/tools/${chat.toolId}`, { isActive: false });
    expect((await chat.answer(chat.ids[0], true)).status).toBe(200);
    expect(chat.calls()).toEqual([]);
  });

  it("cannot be answered through another conversation's address", async () => {
    const [first, second] = [await pausedChat(), await pausedChat()];
    expect((await second.answer(first.ids[0], true)).status).toBe(404);
    expect((await second.answer('nothing', true)).status).toBe(404);
  });

  it('does not wait when the agent asks for nothing', async () => {
    const chat = await world.chatWith([cancelOrder], { choice: { askFirst: [] } });
    world.model.script({ calls: [cancel('A-1')] });
    expect((await chat.ask()).body.status).toBe('done');
    expect(chat.calls()).toHaveLength(1);
  });

  it('waits when it comes from the form too, with no model', async () => {
    const chat = await world.chatWith([cancelOrder], { model: null });
    expect((await chat.command('cancel_order', { order: 'A-1' })).at(-1).status).toBe('paused');
    const [{ id }] = (await chat.reply()).parts;
    await world.api.post(`${chat.path}/decisions/${id}`, { accept: true });
    expect(await chat.reply()).toMatchObject({ status: 'done', parts: [{ state: 'answered' }] });
    expect(await chat.executions()).toMatchObject([{ status: 'ok', source: 'playground' }]);
  });
});

describe('after a crash', () => {
  it('a pause can still be answered', async () => {
    const chat = await pausedChat();
    const { api } = await world.afterCrash();
    const { body } = await api.post(`${chat.path}/pending/${chat.ids[0]}`, { accept: true });
    expect(body.content).toBe('Here is what I found: A-1 is cancelled');
    expect(chat.calls()).toMatchObject([cancel('A-1')]);
  });

  it('a write that was running is reported as unknown and not sent again', async () => {
    const held = gate();
    const chat = await world.chatWith([
      { name: 'create_invoice', run: () => held.opened.then(() => 'Created') },
    ]);
    world.model.script({ text: 'Creating it.', calls: [{ name: 'create_invoice' }] });
    const asking = chat.ask();
    await expect.poll(() => chat.calls()).toHaveLength(1);
    const { api } = await world.afterCrash();

    expect((await api.get(chat.path)).body.messages[1]).toMatchObject({
      status: 'failed',
      parts: [
        { text: 'Creating it.' },
        { state: 'failed', error: expect.stringContaining('outcome is unknown') },
        { kind: 'interrupted' },
      ],
    });
    await api.post(`${chat.path}/messages`, { content: 'Did it work?' });
    expect(resultsIn(world.model.requests.at(-1)!)).toEqual([expect.stringContaining('it may have run')]);
    expect(chat.calls()).toHaveLength(1);
    held.open();
    await asking;
  });
});
