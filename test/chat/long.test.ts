import { expect, test } from 'vitest';
import { addMember } from '../members/people';
import { createWorld } from './world';

const world = createWorld();
const URI = 'ui://shop/order';

test('a model gets the latest turns that fit with no gap, and still hears from a card far above them', async () => {
  const chat = await world.chatWith([{ name: 'get_order', _meta: { ui: { resourceUri: URI } } }], {
    resources: { [URI]: { text: '<h1>Order</h1>' } },
    model: { provider: 'openai_compatible', contextWindow: 2000 },
  });
  await chat.command('get_order');
  const [call] = (await chat.reply()).parts;
  const questions = Array.from(
    { length: 105 },
    (_, turn) => `Question ${turn}: where is my parcel now, please?`,
  );
  for (const question of questions) await chat.send(question);
  await world.api.request('PUT', `${chat.path}/cards/${call.id}/context`, { structuredContent: { row: 3 } });
  async function askedOfModel() {
    await chat.send('Which row?');
    return world.model.requests.at(-1)!.turns.flatMap(({ role, text }) => (role === 'user' ? text : []));
  }

  const few = await askedOfModel();
  expect(few.pop()).toMatch(/^Which row\?.*"card":"get_order"/s);
  expect(few.length).toBeGreaterThan(20);
  expect(few).toEqual(questions.slice(-few.length));

  await world.api.patch(`/agents/${chat.agentId}`, { modelId: await world.addModel() });
  expect((await askedOfModel()).slice(0, -2)).toEqual([
    expect.stringContaining('Call get_order'),
    ...questions,
  ]);
}, 60_000);

test('traces can be left out of a conversation and read one by one, but not by a member', async () => {
  const chat = await world.chatWith([{ name: 'get_order' }]);
  await chat.command('get_order');
  const [{ id, headers, wire }] = (await chat.reply()).parts;
  expect(wire).toHaveLength(2);
  expect((await world.api.get(`${chat.path}?withTraces=false`)).text).not.toMatch(/"wire"|"headers"/);
  expect((await world.api.get(`${chat.path}/calls/${id}/trace`)).body).toEqual({ headers, wire });

  const other = await world.chatOn(chat.server, chat.toolId, chat.agentId);
  expect((await world.api.get(`${other.path}/calls/${id}/trace`)).status).toBe(404);
  const { conversations } = (await addMember(world.instance, world.api, 'member')).console();
  await expect(conversations.trace({ id: chat.id, callId: id })).rejects.toMatchObject({ code: 'FORBIDDEN' });
});
