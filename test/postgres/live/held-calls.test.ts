import { ElicitResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { Client } from 'pg';
import { expect, it, onTestFinished } from 'vitest';
import { gate } from '../../chat/world';
import { createReplicaWorld, form, NEVER, open, SOON } from './world';

const world = createReplicaWorld();
const { other } = world;
const room = (name: string) => ({ accept: true, values: { room: name } });

/** A paused chat, whose server goes on with `then` once it has its answer. */
async function asked(then: (extra: any) => unknown) {
  const run = async (_args: unknown, extra: any) => {
    await extra.sendRequest(
      { method: 'elicitation/create', params: form('Which room?') },
      ElicitResultSchema,
    );
    return then(extra);
  };
  const chat = await world.chatWith([{ name: 'book_room', run }]);
  world.model.script({ calls: [{ name: 'book_room' }] });
  return { ...chat, pendingId: (await chat.ask()).body.pending[0].id };
}

it('answers reach the call from either replica, and nobody listening at the database can read them', async () => {
  const listener = new Client(world.shared().DATABASE_URL);
  const heard: string[] = [];
  await listener.on('notification', ({ payload = '' }) => heard.push(payload)).connect();
  onTestFinished(() => listener.end());
  await listener.query(`LISTEN "${world.instance.runtime.bus.replicaId}"`);

  const chat = await world.askingChat(form('First?'), form('Second?'), form('Third?'));
  const rooms = ['north-secret', 'south'.repeat(4000), 'west'];
  let { body } = await chat.ask();
  for (const [index, api] of [other.api, other.api, world.api].entries())
    ({ body } = await api.post(`${chat.path}/pending/${body.pending[0].id}`, room(rooms[index]!)));

  expect(body.status).toBe('done');
  const told = rooms.map((name) => ({ action: 'accept', content: { room: name } }));
  expect(chat.seen).toEqual({ started: 1, cancelled: 0, finished: [told] });
  expect(await chat.executions()).toMatchObject([{ status: 'ok' }]);
  expect(heard).not.toEqual([]);
  expect(heard.join()).not.toContain('north-secret');
});

it('progress, the result and the trace come back to the replica that answered', async () => {
  const seen = gate();
  const chat = await asked(async ({ sendNotification, _meta: { progressToken } }) => {
    await sendNotification({
      method: 'notifications/progress',
      params: { progressToken, progress: 1, message: 'Halfway' },
    });
    return seen.opened.then(() => 'Booked');
  });
  const answering = await open(other.api, 'POST', `${chat.path}/decisions/${chat.pendingId}`, room('north'));
  await answering.shows('Halfway');
  seen.open();
  await answering.ended;
  const [call] = (await chat.reply()).parts;
  expect(call).toMatchObject({ state: 'answered', result: { content: [{ text: 'Booked' }] } });
  expect(call.wire[0].json).toContain('tools/call');
});

it("the server's failure comes back with its reason", async () => {
  const chat = await asked(() => Promise.reject(new Error('No such room')));
  await other.api.post(`${chat.path}/pending/${chat.pendingId}`, room('north'));
  expect((await chat.reply()).parts[0]).toMatchObject({
    state: 'failed',
    error: expect.stringContaining('No such room'),
  });
});

it('stopping cancels a call that was answered on the other replica', async () => {
  const answered = gate();
  const chat = await asked(() => (answered.open(), NEVER));
  const answering = other.api.post(`${chat.path}/pending/${chat.pendingId}`, room('north'));
  await answered.opened;
  await world.api.post(`${chat.path}/stop`);
  expect((await answering).body.status).toBe('stopped');
  await expect.poll(() => chat.server.received('notifications/cancelled'), SOON).toHaveLength(1);
});

it.each([
  ['stop', undefined],
  ['messages', { content: 'Never mind' }],
])('a request for %s on the other replica cancels the call that waits', async (action, body) => {
  const chat = await world.askingChat(form('Which room?'));
  await chat.ask();
  await other.api.post(`${chat.path}/${action}`, body);
  await expect.poll(() => chat.seen, SOON).toEqual({ started: 1, cancelled: 1, finished: [] });
});
